//! The words of a notice.

use std::fmt::Display;

/// The language of a [`Notice`](crate::Notice).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Simplified Chinese.
    #[default]
    Chinese,
    /// English.
    English,
}

pub(super) struct Words {
    pub(super) summary_title: &'static str,
    pub(super) alert_title: &'static str,
    pub(super) recovery_title: &'static str,
    pub(super) hires: &'static str,
    pub(super) leaves: &'static str,
    pub(super) moves: &'static str,
    /// Follows a number of people.
    pub(super) counter: &'static str,
    pub(super) comma: &'static str,
    pub(super) nothing_happened: &'static str,
    pub(super) email: &'static str,
    pub(super) manager: &'static str,
    pub(super) group: &'static str,
    parentheses: (&'static str, &'static str),
}

impl Words {
    pub(super) fn aside(&self, text: impl Display) -> String {
        format!("{}{text}{}", self.parentheses.0, self.parentheses.1)
    }
}

impl Language {
    pub(super) fn words(self) -> &'static Words {
        match self {
            Self::Chinese => &Words {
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
            Self::English => &Words {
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
