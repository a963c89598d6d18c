//! Making other people's text safe to show.

use std::borrow::Cow;

/// Returns `text` without the characters that could steer a terminal, start a line or reorder one.
///
/// ```
/// assert_eq!(roster_core::printable("Ada\u{7}\nOkafor"), "Ada Okafor");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    let kept =
        text.chars().filter_map(|c| if steers(c) { c.is_whitespace().then_some(' ') } else { Some(c) });
    kept.collect()
}

/// Control characters, the line and paragraph separators, and the overrides of text direction.
fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The first `most` characters of `text`, as a column counts them.
pub(crate) fn first_chars(text: &str, most: usize) -> &str {
    text.char_indices().nth(most).map_or(text, |(end, _)| &text[..end])
}

/// Quotes the start of a value that may be of any length.
pub(crate) fn excerpt(value: &str) -> String {
    let start = first_chars(value, 60);
    format!("\"{}{}\"", printable(start), if start.len() < value.len() { "…" } else { "" })
}

/// An error and its causes, parted by colons.
pub fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    Vec::from_iter(chain.map(ToString::to_string)).join(": ")
}
