//! Repeating what a server said.

use serde_json::Value;

const MOST_CHARACTERS: usize = 500;

/// Makes a server's own words fit for a message: short, on one line and without any of `secrets`.
pub fn quote(text: &str, secrets: &[&str]) -> String {
    let secrets = secrets.iter().filter(|secret| !secret.is_empty());
    let text = secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"));
    let line: String =
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MOST_CHARACTERS).collect();
    line.trim().to_owned()
}

/// The text of `value` if it has the form of an error code, such as `invalid_client`.
///
/// Descriptions can echo what was sent, so codes are all that a message repeats.
pub fn error_code(value: &Value) -> Option<&str> {
    let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    value.as_str().filter(|code| (1..=48).contains(&code.len())).filter(is_code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_one_short_line_without_secrets() {
        assert_eq!(quote("bad\nkey s3cret\0", &["", "s3cret"]), "bad key [secret]");
        assert_eq!(quote(&format!("{}s3cret", "x".repeat(497)), &["s3cret"]), "x".repeat(497) + "[se");
    }
}
