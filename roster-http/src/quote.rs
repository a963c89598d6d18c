//! Repeating what a server said.

use serde_json::Value;
use url::form_urlencoded::byte_serialize;

const MOST_CHARACTERS: usize = 500;

/// Makes a server's own words fit for a message: short, on one line and without any of `secrets`, whether
/// as they are or as a URL spells them.
pub fn quote(text: &str, secrets: &[&str]) -> String {
    let secrets = secrets.iter().filter(|secret| !secret.is_empty());
    let text = secrets.fold(text.to_owned(), |text, secret| {
        text.replace(secret, "[secret]")
            .replace(&String::from_iter(byte_serialize(secret.as_bytes())), "[secret]")
    });
    let line: String =
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MOST_CHARACTERS).collect();
    line.trim().to_owned()
}

/// The text of `value` if it has the form of an error code, such as `invalid_client`.
///
/// A description can echo any part of what was sent, and a code cannot.
pub fn error_code(value: &Value) -> Option<&str> {
    let is_code = |code: &&str| code.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    value.as_str().filter(|code| (1..=48).contains(&code.len())).filter(is_code)
}

/// The code in the `body` of an OAuth token endpoint's refusal.
pub fn oauth_error(body: &Value) -> Option<String> {
    let code = error_code(&body["error"])?;
    Some(match body["error_codes"][0].as_u64() {
        // This is the form in which Microsoft's manuals list them.
        Some(number) => format!("{code}, AADSTS{number}"),
        None => code.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_quote_is_one_short_line_without_secrets() {
        assert_eq!(quote("bad\nkey s3cret\0", &["", "s3cret"]), "bad key [secret]");
        assert_eq!(quote(&format!("{}s3cret", "x".repeat(497)), &["s3cret"]), "x".repeat(497) + "[se");
        assert_eq!(quote("at /?key=a%2Bb%3D", &["a+b="]), "at /?key=[secret]");
    }

    #[test]
    fn only_a_code_is_repeated_of_an_oauth_error() {
        let reasons = [
            json!({"error": "invalid_client", "error_codes": [7000215]}),
            json!({"error": "invalid_grant", "error_codes": "s3cr3t"}),
            json!({"error": "bad secret s3cr3t"}),
            json!({"error": ["invalid_grant"]}),
        ]
        .map(|body| oauth_error(&body));
        assert_eq!(
            reasons,
            [Some("invalid_client, AADSTS7000215".into()), Some("invalid_grant".into()), None, None]
        );
    }
}
