//! The syntax of CODEOWNERS, as GitHub and GitLab have it.

/// The owners that a line names, as they are written.
pub(super) fn owners(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let rest =
        if line.starts_with('#') { "" } else { after_section(line).unwrap_or_else(|| after_pattern(line)) };
    let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
    // GitLab also finds owners that have commas between them.
    words.flat_map(|word| word.split(',')).filter(|word| !word.is_empty())
}

/// The default owners of GitLab's `[Section]`, `^[Optional section]` or `[Section][2]`.
fn after_section(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix('^').unwrap_or(line).strip_prefix('[')?.split_once(']')?;
    let approvals = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let rest = approvals.map_or(rest, |(_, rest)| rest);
    // `[Dd]ocs/` is a pattern.
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
}

/// A pattern ends at the first space that has no backslash before it.
fn after_pattern(line: &str) -> &str {
    let mut characters = line.chars();
    while let Some(character) = characters.next().filter(|character| !character.is_whitespace()) {
        if character == '\\' {
            characters.next();
        }
    }
    characters.as_str()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_kind_of_line_gives_its_owners() {
        let lines = [
            ("*\t@ada  @acme/storage bo@example.com\r", "@ada @acme/storage bo@example.com"),
            ("  # @ada", ""),
            ("/db/ @ada # was @bo", "@ada"),
            (r"/my\ docs/\#1 @ada", "@ada"),
            (r"\#notes @ada", "@ada"),
            ("/node_modules/@types/", ""),
            ("@scope/package @ada", "@ada"),
            ("!/db/generated.rs", ""),
            ("[Front end]", ""),
            ("^[Front end][2] @ada @@maintainer", "@ada @@maintainer"),
            ("[Dd]ocs/ @ada, @bo", "@ada @bo"),
        ];
        for (line, expected) in lines {
            assert_eq!(Vec::from_iter(super::owners(line)).join(" "), expected, "{line}");
        }
    }
}
