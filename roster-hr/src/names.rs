//! Names and ids that every source makes in the same way.

use sha2::{Digest, Sha256};

/// The width of `lark_group_id`.
pub(crate) const ID_CHARACTERS: usize = 128;

/// Joins whichever parts of a name are known. One in Chinese characters has the family name first, and no space.
pub(crate) fn full_name(first: Option<String>, last: Option<String>) -> Option<String> {
    let is_chinese = |name: &str| name.chars().all(|c| matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..));
    match (first, last) {
        (Some(first), Some(last)) if is_chinese(&first) && is_chinese(&last) => Some(last + &first),
        (Some(first), Some(last)) => Some(format!("{first} {last}")),
        (first, last) => first.or(last),
    }
}

/// The id of a department whose folded name is too long to be one. It is stored, so its form must never change.
pub(crate) fn shortened_id(key: &str) -> String {
    let hash: String = Sha256::digest(key).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    format!("{key:.*}~{hash}", ID_CHARACTERS - hash.len() - 1)
}
