//! E-mail addresses, as people and directories write them.

/// What may stand before an address and a colon. Any other word there, such as `SIP`, marks something else.
const SCHEMES: [&str; 4] = ["mailto", "smtp", "email", "e-mail"];

/// The first address in `text`, without `mailto:`, `SMTP:`, a display name or invisible characters.
///
/// A mistyped address is never cut down to a part that looks right, since that part may be somebody else's.
///
/// ```
/// use roster_core::email_address;
///
/// assert_eq!(email_address("Okafor, Ada <ada@example.com>; a.o@example.com").unwrap(), "ada@example.com");
/// assert_eq!(email_address("ada okafor@example.com"), None);
/// ```
pub fn email_address(text: &str) -> Option<String> {
    if is_address(text) && text.is_ascii() {
        return Some(text.to_owned());
    }
    let text: String = text.chars().filter_map(plain).collect();
    let whole = unwrapped(&text);
    if is_address(whole) {
        return Some(whole.to_owned());
    }

    let mut before = "";
    for piece in text.split_inclusive([';', ',', '|', '<', '>', '(', ')', '[', ']']) {
        let is_display_name = piece.ends_with('<');
        // In `ada,okafor@example.com` the comma was meant for a dot.
        let is_a_tail = before.strip_suffix(',').is_some_and(|head| head.ends_with(char::is_alphanumeric))
            && piece.starts_with(char::is_alphanumeric)
            && !piece.contains(':');
        // Amid other text, only a dot shows that a host is whole.
        let has_a_dot = |address: &&str| address.rsplit('@').next().is_some_and(|host| host.contains('.'));
        match leading_address(piece).filter(has_a_dot) {
            Some(_) if is_display_name => {}
            Some(address) => return (!is_a_tail).then(|| address.to_owned()),
            None => {}
        }
        before = piece;
    }
    None
}

/// The address with which `piece` starts, if it does.
fn leading_address(piece: &str) -> Option<&str> {
    let (name, rest) = unwrapped(piece).split_once('@')?;
    let host = rest.split([' ', '/', '?', '\'', ';', ',', '|', '<', '>', '(', ')', '[', ']']).next()?;
    let address = &unwrapped(piece)[..name.len() + 1 + host.trim_end_matches('.').len()];
    is_address(address).then_some(address)
}

/// Drops spaces, single quotes and a scheme from around an address.
fn unwrapped(text: &str) -> &str {
    let text = text.trim().trim_matches('\'');
    match text.split_once(':') {
        Some((scheme, rest)) if SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme)) => rest.trim(),
        _ => text,
    }
}

fn is_address(text: &str) -> bool {
    let is_made_of = |part: &str, marks: &str| {
        !part.is_empty()
            && part.chars().all(|c| !c.is_ascii() || c.is_ascii_alphanumeric() || marks.contains(c))
    };
    text.split_once('@').is_some_and(|(name, host)| {
        !name.starts_with('\'')
            && is_made_of(name, ".!#$%&'*+-=?^_`{}~")
            && host.split('.').all(|label| is_made_of(label, "-_"))
    })
}

/// Drops what cannot be seen and double quotes, and respells the punctuation that other keyboards type.
fn plain(character: char) -> Option<char> {
    match character {
        '\n' | '\r' | '；' | '、' => Some(';'),
        '＠' => Some('@'),
        '，' => Some(','),
        '：' => Some(':'),
        '．' | '。' => Some('.'),
        '（' => Some('('),
        '）' => Some(')'),
        '＜' => Some('<'),
        '＞' => Some('>'),
        '"' | '“' | '”' => None,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            None
        }
        '\u{2060}'..='\u{206f}'
        | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}'
        | '\u{e0000}'..='\u{e01ef}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => None,
        _ => Some(character),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_first_address_is_found_in_each_usual_form() {
        for text in [
            " Ada@example.com\u{a0}",
            "MAILTO:Ada@example.com",
            "mailto:Ada@example.com?subject=Hello",
            "SMTP:Ada@example.com;smtp:a.o@example.com",
            "X500:/o=Acme/cn=Ada,SIP:sip@example.com,SMTP:Ada@example.com",
            "Ada Okafor <Ada@example.com>",
            "\"Okafor, Ada\" <mailto:Ada@example.com>",
            "\"old@example.com\" <Ada@example.com>",
            "Ada Okafor (Ada@example.com)",
            "Ada Okafor [mailto:Ada@example.com]",
            "Ada@example.com (work)",
            "'Ada@example.com'; 'a.o@example.com'",
            "[\"Ada@example.com\",\"a.o@example.com\"]",
            "Ada@example.com,a.o@example.com",
            "Ada@example.com / a.o@example.com",
            "Ada@example.com a.o@example.com",
            "Ada@example.com\r\na.o@example.com",
            "Ada＠example.com；a.o@example.com",
            "n/a; Ada@example.com.",
            "\u{202a}A\u{200b}d\u{ad}a@example.com\u{feff}",
        ] {
            assert_eq!(email_address(text).as_deref(), Some("Ada@example.com"), "{text}");
        }
    }

    #[test]
    fn an_unusual_address_stays_as_it_is() {
        for text in [
            "o'neil+tag@example.com",
            "josé@example.com",
            "顾@例子.中国",
            "a_b.c#EXT#@example.com",
            "ada@corp",
        ] {
            assert_eq!(email_address(text).as_deref(), Some(text));
        }
    }

    #[test]
    fn anything_else_is_no_address_and_no_part_of_it_is_taken() {
        for text in [
            "n/a",
            "无",
            "@ada",
            "ada@",
            "mailto:",
            "ada at example.com",
            "ada @example.com",
            "ada@@example.com",
            "ada@example..com",
            "ada@example,com",
            "ada@exam ple.com",
            "ada okafor@example.com",
            "ada,okafor@example.com",
            "sip:ada@example.com",
            "CORP\\ada@example.com",
            "https://example.com/@ada.okafor",
            "git@example.com:ada/roster.git",
        ] {
            assert_eq!(email_address(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default()
        })]

        #[test]
        fn an_address_that_was_found_is_found_again_unchanged(
            text in "(.{0,3}|mailto:|['<;, ]){0,2}[a'é.]{1,3}@[bé.]{1,4}(.{0,3}|['>;, ]){0,2}",
        ) {
            if let Some(address) = email_address(&text) {
                prop_assert!(!address.contains(char::is_whitespace));
                prop_assert_eq!(email_address(&address), Some(address));
            }
        }
    }
}
