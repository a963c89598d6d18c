//! Repeating what a server said.

const MOST_CHARACTERS: usize = 500;

/// Makes a server's own words fit for a message: short, on one line and without any of `secrets`.
pub fn quote(text: &str, secrets: &[&str]) -> String {
    let secrets = secrets.iter().filter(|secret| !secret.is_empty());
    let text = secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[secret]"));
    let line: String =
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MOST_CHARACTERS).collect();
    line.trim().to_owned()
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
