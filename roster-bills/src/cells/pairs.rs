//! The keys and values in a cell of tags.
//!
//! Only some such cells are JSON, so they are all split by the few rules that these forms share:
//!
//! - `{"owner": "ada"}`, also without its braces, with single quotes, or as `{owner=ada, env=ci}`
//! - `[{"key": "owner", "value": "ada"}]`, likewise
//! - `["owner:ada", "\"env\": \"ci\""]`
//! - `key:owner value:ada; key:env value:ci`

use std::borrow::Cow;

use roster_core::costs::Amount;
use wide::u8x16;

use super::Cell;

type Text<'a> = Cow<'a, str>;

/// Calls `each` with every top-level key and its value, perhaps twice, and says how many there are. What
/// cannot be split gives none.
#[inline]
pub(crate) fn split(cell: Cell<'_>, mut each: impl FnMut(&str, &str)) -> usize {
    let quick = match cell {
        Cell::Text(text) => plain_json::<1>(text, &mut each),
        Cell::Quoted(text) => plain_json::<2>(text, &mut each),
        Cell::Tags(ref tags) => Some(tags.iter().map(|(key, value)| each(key, value)).count()),
        _ => None,
    };
    quick.unwrap_or_else(|| {
        let mut count = 0;
        any_form(&cell.text(), &mut |key, value| {
            count += 1;
            each(key, value);
        });
        count
    })
}

/// The sum of the amounts in a list such as `[{"name": "Discount", "amount": -3}]`, if all of it can be read.
pub(crate) fn sum_of_amounts(list: &str) -> Option<Amount> {
    let mut sum = Some(Amount::ZERO);
    let is_whole = records(list, |fields| {
        sum = sum.zip(field(fields, "amount").and_then(|text| text.trim().parse().ok())).map(|(a, b)| a + b);
    });
    sum.filter(|_| is_whole)
}

/// The usual case, which is read without copying: `{"owner": "ada"}` with nothing but strings and no escapes.
/// In CSV each quote is written twice.
#[inline(always)]
fn plain_json<const QUOTES: usize>(cell: &str, each: &mut impl FnMut(&str, &str)) -> Option<usize> {
    /// The string that starts `at`, or after one space, and the place that follows it.
    #[inline(always)]
    fn string<const QUOTES: usize>(cell: &str, at: usize) -> Option<(&str, usize)> {
        let bytes = cell.as_bytes();
        let is_quote = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk) == Some(&[b'"'; QUOTES]);
        let at = at + usize::from(*bytes.get(at)? == b' ');
        let end = at + QUOTES + first_quote(bytes.get(at + QUOTES..)?)?;
        (is_quote(at) && is_quote(end)).then_some((cell.get(at + QUOTES..end)?, end + QUOTES))
    }
    match cell.as_bytes() {
        b"" | b"NULL" | b"{}" => return Some(0),
        bytes @ [b'{', ..] if memchr::memchr(b'\\', bytes).is_none() => {}
        _ => return None,
    }
    let (mut at, mut count) = (0, 0);
    loop {
        let (key, colon) = string::<QUOTES>(cell, at + 1)?;
        let (value, end) = string::<QUOTES>(cell, colon + 1).filter(|_| cell.as_bytes()[colon] == b':')?;
        each(key, value);
        (at, count) = (end, count + 1);
        match cell.as_bytes()[at..] {
            [b',', ..] => {}
            [b'}'] => return Some(count),
            _ => return None,
        }
    }
}

/// A tag is so short that calling `memchr` takes longer than the search.
#[inline(always)]
fn first_quote(text: &[u8]) -> Option<usize> {
    let (sixteens, rest) = text.as_chunks();
    for (index, &sixteen) in sixteens.iter().enumerate() {
        let quotes = u8x16::from_array(sixteen).simd_eq(u8x16::splat(b'"')).to_bitmask();
        if quotes != 0 {
            return Some(index * 16 + quotes.trailing_zeros() as usize);
        }
    }
    Some(sixteens.len() * 16 + rest.iter().position(|&byte| byte == b'"')?)
}

fn any_form(cell: &str, each: &mut dyn FnMut(&str, &str)) {
    if cell.starts_with("key:") && cell.contains(" value:") {
        let tags = cell.split(';').filter_map(|tag| tag.trim().strip_prefix("key:")?.split_once(" value:"));
        tags.for_each(|(key, value)| each(key, value));
    } else if cell.starts_with("[\"")
        && let Ok(tags) = serde_json::from_str::<Vec<String>>(cell)
    {
        tags.iter().filter_map(|tag| pair(tag)).for_each(|(key, value, _)| each(&key, &value));
    } else if cell.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
        records(cell, |fields| match field(fields, "key") {
            Some(key) => each(key, field(fields, "value").unwrap_or_default()),
            None => fields.iter().for_each(|(key, value)| each(key, value)),
        });
    } else {
        let mut rest = cell;
        while let Some((key, value, after)) = pair(rest.trim_start_matches(is_between_tags)) {
            each(&key, &value);
            rest = after;
        }
    }
}

/// Calls `each` with the fields of every record in a list, and says whether that was all of the text.
fn records<'a>(list: &'a str, mut each: impl FnMut(&[(Text<'a>, Text<'a>)])) -> bool {
    let after_gap = |text: &'a str| text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
    let Some(mut rest) = list.strip_prefix('[').map(after_gap) else { return false };
    let mut fields = Vec::new();
    while let Some(record) = rest.strip_prefix('{') {
        fields.clear();
        rest = after_gap(record);
        while let Some((key, value, after)) = pair(rest) {
            fields.push((key, value));
            rest = after_gap(after);
        }
        let Some(after) = rest.strip_prefix('}') else { return false };
        each(&fields);
        rest = after_gap(after);
    }
    rest == "]"
}

fn field<'a>(fields: &'a [(Text<'_>, Text<'_>)], name: &str) -> Option<&'a str> {
    fields.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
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
    if rest.starts_with(['{', '[']) {
        return Some((key, "".into(), after_nested(rest)?));
    }
    let (value, rest) = bare(rest);
    Some((key, if value.trim_end() == "None" { "" } else { value }.into(), rest))
}

/// What follows the object or list that starts the text.
fn after_nested(mut text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    loop {
        text = &text[text.find(['{', '[', '}', ']', '"', '\''])?..];
        match text.as_bytes()[0] {
            b'{' | b'[' => (depth, text) = (depth + 1, &text[1..]),
            b'}' | b']' if depth == 1 => return Some(&text[1..]),
            b'}' | b']' => (depth, text) = (depth - 1, &text[1..]),
            _ => text = string(text)?.1,
        }
    }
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
