//! The name of a text encoding.

use std::fmt;
use std::str::FromStr;

use roster_core::InvalidSetting;

/// A text encoding, parsed from any label that browsers know, such as `gbk` or `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = InvalidSetting;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            InvalidSetting(
                "give an encoding such as utf-8, gbk, big5, shift_jis, windows-1252 or utf-16le".into(),
            )
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
