//! The words of roster's summaries and alerts, in English and Chinese.
//!
//! `roster-core` lays a [`Notice`](roster_core::Notice) out and sends it. For another language, fill in a
//! [`Wording`] of your own.
//!
//! ```
//! use roster_core::Notice;
//! use roster_notices::Language;
//!
//! let notice = Notice::alert("lark", "2026-05-04".parse()?, "It timed out.", Language::English);
//! assert_eq!(notice.to_string(), "Roster sync did not complete (lark, 2026-05-04)\nIt timed out.");
//! # Ok::<(), chrono::ParseError>(())
//! ```

use std::str::FromStr;

use roster_core::{InvalidSetting, Wording};

/// A language that roster has words for. It is parsed from `zh` or `en`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Simplified Chinese.
    #[default]
    Chinese,
    /// English.
    English,
}

impl FromStr for Language {
    type Err = InvalidSetting;

    fn from_str(code: &str) -> Result<Self, InvalidSetting> {
        match code.to_ascii_lowercase().as_str() {
            "zh" => Ok(Self::Chinese),
            "en" => Ok(Self::English),
            _ => Err(InvalidSetting("the language is zh or en".to_owned())),
        }
    }
}

impl From<Language> for Wording {
    fn from(language: Language) -> Self {
        match language {
            Language::Chinese => Self {
                summary_title: "Roster 周报",
                alert_title: "Roster 同步未完成",
                recovery_title: "Roster 同步已恢复",
                hires: "入职",
                leaves: "离职",
                moves: "换组",
                counter: " 人",
                comma: "，",
                nothing_happened: "本期无人员变动。",
                email: "邮箱",
                manager: "主管",
                group: "部门",
                parentheses: ("（", "）"),
            },
            Language::English => Self {
                summary_title: "Roster weekly summary",
                alert_title: "Roster sync did not complete",
                recovery_title: "Roster sync works again",
                hires: "Joined",
                leaves: "Left",
                moves: "Moved",
                counter: "",
                comma: ", ",
                nothing_happened: "Nobody joined, left or moved.",
                email: "E-mail",
                manager: "Manager",
                group: "Group",
                parentheses: (" (", ")"),
            },
        }
    }
}
