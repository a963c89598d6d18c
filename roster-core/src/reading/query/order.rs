//! The order in which people expect names.

use crate::JoinKey;

/// A key that sorts names without regard to case or accents, and the numbers in them by value.
///
/// ```
/// let mut names = ["Team 10", "team 2", "Équipe", "Team 02b", "Team"];
/// names.sort_by_cached_key(|name| roster_core::name_order(name));
/// assert_eq!(names, ["Équipe", "Team", "team 2", "Team 02b", "Team 10"]);
/// ```
pub fn name_order(name: &str) -> impl Ord + use<> {
    let mut key = Vec::with_capacity(name.len());
    let folded = JoinKey::new(name);
    for run in folded.as_str().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            // Of two numbers the shorter is the smaller. The `0` keeps them where digits sort among letters.
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key
}
