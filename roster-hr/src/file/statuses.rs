//! Status words.

use std::collections::HashMap;

use roster_core::Status;
use roster_table::text::{trim, word, words};

use super::StatusMapping;

/// Words that differ from one system to the next, such as `Leave`, `Contractor` or `1`, are left out.
const WORDS: [(Status, &str); 4] = [
    (
        Status::Active,
        "active, employed, current, working, active employee, probation, on probation, probationary, \
         notice period, serving notice, 在职, 在職, 在岗, 正式, 已转正, 转正, 试用, 试用期, 实习, 已入职, 待离职",
    ),
    (
        Status::OnLeave,
        "on leave, leave of absence, loa, paid leave, unpaid leave, parental leave, maternity leave, \
         paternity leave, sick leave, medical leave, sabbatical, furlough, furloughed, suspended, \
         休假, 休假中, 请假, 长假, 产假, 陪产假, 育儿假, 病假, 停薪留职, 留職停薪, 停职",
    ),
    (
        Status::Pending,
        "pending, pre-hire, pre-boarding, pre-start, future hire, future, not started, offer accepted, \
         待入职, 未入职, 预入职, 待入職",
    ),
    (
        Status::Terminated,
        "terminated, inactive, resigned, left, leaver, former, former employee, ex-employee, exited, departed, \
         separated, dismissed, laid off, offboarded, retired, deceased, \
         离职, 已离职, 離職, 已離職, 辞职, 辞退, 解聘, 退休, 已退休",
    ),
];

/// What a column such as `Is active` holds. Under another header, `yes` could mean the opposite.
const ANSWERS: [(Status, &str); 2] =
    [(Status::Active, "yes, y, true, 1, 是"), (Status::Terminated, "no, n, false, 0, 否")];

/// The words of one file's status column.
pub(super) struct Statuses(HashMap<String, Status>);

impl Statuses {
    pub(super) fn new(mappings: &[StatusMapping], is_yes_or_no: bool) -> Self {
        let known = WORDS.iter().chain(ANSWERS.iter().filter(|_| is_yes_or_no));
        let known = known.flat_map(|&(status, list)| words(list).map(move |word| (word, status)));
        Self(known.chain(mappings.iter().map(|mapping| (mapping.key(), mapping.status))).collect())
    }

    pub(super) fn read(&self, text: &str) -> Status {
        self.0.get(&status_key(text)).copied().unwrap_or(Status::Unknown)
    }
}

/// Codes keep their punctuation, so that `-1` is not `1`.
pub(super) fn status_key(text: &str) -> String {
    if text.chars().any(char::is_alphabetic) { word(text) } else { trim(text).to_owned() }
}
