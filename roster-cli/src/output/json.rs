//! JSON results.

use anyhow::Result;
use roster_core::printable;
use serde::Serialize;

/// Prints indented JSON, in which whatever could steer a terminal is escaped.
pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    super::print(&escaped(&serde_json::to_string_pretty(value)?, is_printable))
}

/// One line of JSON, escaped likewise.
pub(crate) fn json_line(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(escaped(&serde_json::to_string(value)?, is_printable))
}

fn is_printable(character: char) -> bool {
    printable(character.encode_utf8(&mut [0; 4])).starts_with(character)
}

/// Prints JSON as the Python job does, for scripts that read it: sorted keys, and ASCII only.
pub(crate) fn print_python_json(value: &impl Serialize) -> Result<()> {
    let mut value = serde_json::to_value(value)?;
    value.sort_all_objects();
    super::print(&escaped(&serde_json::to_string_pretty(&value)?, |_| false))
}

/// Characters past `~` occur only inside strings, where an escape means the same.
fn escaped(json: &str, is_plain: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if character <= '~' || is_plain(character) {
            text.push(character);
        } else {
            text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    text + "\n"
}
