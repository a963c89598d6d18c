//! Why a question about cost has no answer, or the books were not changed.

use chrono::NaiveDate;

use super::charge::Month;
use crate::StoreError;

/// The distinct combinations of fields and tags that one bill, or one question, may have.
pub(super) const MOST_ITEMS: usize = 5_000_000;

/// Why a question about cost has no answer, or the books were not changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CostError {
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// Another process changed the books meanwhile. Asking again may succeed.
    #[error("the books were changed by another process meanwhile")]
    Changed,
    /// What is stored cannot be decoded.
    #[error("the stored {0} cannot be read: it is damaged, or was written by a later release")]
    Unreadable(&'static str),
    /// The rules report in one currency, and lack a rate.
    #[error("the rules have no rate from {} to {to} for {}", or(.from, "charges that name no currency"), .month.map_or("charges without a date".to_owned(), |month| month.to_string()))]
    MissingRate {
        /// The bill's currency, which is empty if it names none.
        from: String,
        /// The currency of the reports.
        to: String,
        /// The invoice's month.
        month: Option<Month>,
    },
    /// There are too many distinct resources.
    #[error(
        "there are more than {MOST_ITEMS} distinct resources, counting each set of fields and tags, which is the limit"
    )]
    TooManyItems,
    /// The answer would have more rows than this.
    #[error("the answer would pass the limit of {0} rows; ask for fewer months or keys")]
    TooManyRows(usize),
    /// The question is about a team that the asker may not see.
    #[error("that team's cost is not yours to see")]
    Forbidden,
    /// A table that is to be stored does not say whose bill it is.
    #[error("this table names no provider or payer, so it needs a name")]
    Unnamed,
    /// A bill's name cannot be stored.
    #[error("{0:?} cannot be a bill's name, which has 1 to 128 printable characters")]
    InvalidName(String),
    /// A table that is to be stored has no dates.
    #[error("this table has no dates, so it belongs to no month")]
    Undated,
    /// The guard refused a bill.
    #[error("the bill {name} for {month} {doubt}")]
    Refused {
        /// The bill's name.
        name: String,
        /// Its month.
        month: Month,
        /// What speaks against it.
        doubt: Doubt,
    },
    /// A file has mistakes, so none of it was taken.
    #[error("{}", Mistake::list(.0))]
    Mistakes(Vec<Mistake>),
    /// There is no such bill.
    #[error("no bill {name:?} is stored for {month}")]
    NoSuchBill {
        /// The name that was given.
        name: String,
        /// The month that was given.
        month: Month,
    },
    /// The month is closed, and the change needs it open.
    #[error("{0} is closed")]
    Closed(Month),
    /// The month has not ended.
    #[error("{0} has not ended, so it cannot be closed")]
    Running(Month),
    /// An earlier month that has a bill is still open.
    #[error("{0} has a bill and is still open, and months close in order")]
    EarlierIsOpen(Month),
    /// The first month to be closed has no bill.
    #[error("{0} has no bill, so there is nothing to close")]
    NothingToClose(Month),
    /// Only the last closed month can be reopened, which is this one.
    #[error("{}", .0.map_or("no month is closed".to_owned(), |last| format!("only the last closed month can be reopened, which is {last}")))]
    NotLastClosed(Option<Month>),
}

/// What speaks against storing a bill.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// It looks like an old issue.
    #[error("ends on {new}, and the stored one on {stored}, so it looks like an older issue")]
    EndsEarlier {
        /// Its last day.
        new: NaiveDate,
        /// That of the stored one.
        stored: NaiveDate,
    },
    /// It looks like one part, or like another bill.
    #[error(
        "lacks the accounts, resources and days that carry {percent}% of the stored one's cost, so it looks like one part, or like another bill"
    )]
    Lacks {
        /// How much of the stored cost.
        percent: u8,
    },
    /// It is stored already, under this name.
    #[error("repeats the bill {0}, and would count twice")]
    Repeats(String),
}

/// What is wrong with one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Mistake {
    /// From 1.
    pub line: u64,
    /// What is wrong.
    pub problem: String,
}

impl Mistake {
    /// One alone, or else their number and a line for each.
    pub fn list(mistakes: &[Self]) -> String {
        match mistakes {
            [only] => only.to_string(),
            _ => mistakes.iter().fold(format!("it has {} mistakes", mistakes.len()), |all, each| {
                all + "\n- " + &each.to_string()
            }),
        }
    }
}

fn or<'a>(text: &'a str, otherwise: &'a str) -> &'a str {
    if text.is_empty() { otherwise } else { text }
}
