//! The keys and values in a cell of tags.
//!
//! Only some such cells are JSON, so they are all split by the few rules that these forms share:
//!
//! - `{"owner": "ada"}`, also without its braces, with single quotes, or as `{owner=ada, env=ci}`
//! - `[{"key": "owner", "value": "ada"}]`, likewise
//! - `["owner:ada", "\"env\": \"ci\""]`
//! - `key:owner value:ada; key:env value:ci`

use std::borrow::Cow;

type Text<'a> = Cow<'a, str>;

/// Calls `each` with every key and its value. What cannot be split gives none.
pub(super) fn split<'a>(cell: &'a str, mut each: impl FnMut(&str, Text<'a>)) {
    if cell.starts_with("key:") && cell.contains(" value:") {
        let tags = cell.split(';').filter_map(|tag| tag.trim().strip_prefix("key:")?.split_once(" value:"));
        return tags.for_each(|(key, value)| each(key, value.into()));
    }
    if let Some(tags) =
        cell.starts_with("[\"").then(|| serde_json::from_str::<Vec<String>>(cell).ok()).flatten()
    {
        let pairs = tags.iter().filter_map(|tag| pair(tag));
        return pairs.for_each(|(key, value, _)| each(&key, value.into_owned().into()));
    }
    let mut rest = cell;
    // The halves of a `{key, value}` object, which come in either order.
    let (mut name, mut content) = (None, None);
    loop {
        let start = rest.len() - rest.trim_start_matches(is_between_tags).len();
        if rest[..start].contains('{') {
            (name, content) = (None, None);
        }
        let Some((key, value, after)) = pair(&rest[start..]) else { return };
        rest = after;
        if key.eq_ignore_ascii_case("key") {
            name = Some(value.clone());
        } else if key.eq_ignore_ascii_case("value") {
            content = Some(value.clone());
        }
        each(&key, value);
        if let (Some(key), Some(value)) = (&name, content.take_if(|_| name.is_some())) {
            each(key, value);
        }
    }
}

fn is_between_tags(character: char) -> bool {
    character.is_whitespace() || matches!(character, '{' | '}' | '[' | ']' | ',' | ';')
}

/// The key and the value that start the text, and what follows them.
fn pair(text: &str) -> Option<(Text<'_>, Text<'_>, &str)> {
    let (key, rest) = if text.starts_with(['"', '\'']) {
        string(text)?
    } else {
        let (tag, _) = bare(text);
        // The key of `user:owner=ada` has a colon in it.
        let (key, rest) = text.split_at(tag.find('=').or(tag.find(':')).unwrap_or(tag.len()));
        (Some(key).filter(|key| !key.is_empty())?.into(), rest)
    };
    let Some(rest) = rest.trim_start().strip_prefix([':', '=']).map(str::trim_start) else {
        return Some((key, "".into(), rest));
    };
    if rest.starts_with(['"', '\'']) {
        return string(rest).map(|(value, rest)| (key, value, rest));
    }
    let (value, rest) = bare(rest);
    Some((key, if value.trim_end() == "None" { "" } else { value }.into(), rest))
}

/// Text without quotes ends with its tag.
fn bare(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| !b",;{}[]".contains(byte)).count())
}

/// The string that starts the text, and what follows it.
fn string(text: &str) -> Option<(Text<'_>, &str)> {
    let bytes = text.as_bytes();
    let (mut end, mut has_escapes) = (1, false);
    loop {
        end += memchr::memchr2(bytes[0], b'\\', bytes.get(end..)?)?;
        if bytes[end] != b'\\' {
            break;
        }
        (end, has_escapes) = (end + 2, true);
    }
    let (whole, rest) = text.split_at(end + 1);
    let unescaped = has_escapes.then(|| serde_json::from_str::<String>(whole).ok()).flatten();
    Some((unescaped.map_or(whole[1..end].into(), Cow::Owned), rest))
}
