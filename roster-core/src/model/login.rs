//! GitHub logins, as people type them.

/// Takes the login out of `name`, `@name` or a github.com profile URL.
pub(crate) fn parse(typed: &str) -> Option<&str> {
    let typed = typed.trim();
    let login = profile(typed).or_else(|| typed.strip_prefix('@')).unwrap_or(typed);
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    ((1..=39).contains(&login.len()) && login.bytes().all(is_allowed)).then_some(login)
}

/// The path of a github.com URL. That of a repository keeps a slash, and so is no login: its owner may
/// be anybody.
fn profile(url: &str) -> Option<&str> {
    let url = after(url, "https://").or_else(|| after(url, "http://")).unwrap_or(url);
    let path = after(after(url, "www.").unwrap_or(url), "github.com/")?;
    Some(path.split(['?', '#']).next()?.trim_end_matches('/'))
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_login_is_found_in_each_usual_form() {
        let forms = [
            "Ada-L_1",
            " @Ada-L_1 ",
            "github.com/Ada-L_1",
            "https://github.com/Ada-L_1/",
            "HTTP://WWW.GitHub.com/Ada-L_1?tab=repositories",
        ];
        assert_eq!(forms.map(parse), [Some("Ada-L_1"); 5]);
    }

    #[test]
    fn anything_else_is_no_login() {
        let too_long = "a".repeat(40);
        let others = [
            "@",
            "没有",
            "ada okafor",
            "ada@example.com",
            "https://github.com/",
            "https://github.com/acme/roster",
            "https://gitlab.com/ada",
            "https://github.com.example.com/ada",
            &too_long,
        ];
        assert_eq!(others.map(parse), [None; 9]);
    }
}
