//! The bytes of a volume: the format's number, the SHA-256 digest of the rest, and a value in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

/// The encoding follows the fields of the types. Whoever changes those adds a number, and still reads this one.
const FORMAT: u8 = 3;
const HEAD: usize = 1 + 32;

pub(super) fn seal(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![FORMAT; HEAD]).expect("values that postcard can encode");
    let (head, body) = bytes.split_at_mut(HEAD);
    head[1..].copy_from_slice(&Sha256::digest(body));
    bytes
}

/// `None` unless the bytes are whole.
pub(super) fn open<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (head, body) = bytes.split_at_checked(HEAD)?;
    (head[0] == FORMAT && head[1..] == Sha256::digest(body)[..]).then(|| postcard::from_bytes(body).ok())?
}

pub(super) fn digest(sealed: &[u8]) -> String {
    hex(&sealed[1..HEAD])
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
