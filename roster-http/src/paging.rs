//! Paging that can neither loop nor end early.

use std::collections::HashSet;

use roster_core::SourceError;

const MAX_ACCOUNTS: usize = 2_000_000;
const MAX_IDLE_PAGES: usize = 100;

/// Why a listing was not read to its end.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PagingError {
    /// A page promised another without leading to it.
    #[error("it has more pages, but no page token")]
    NoCursor,
    /// A cursor came a second time.
    #[error("its page token repeats, and leads to a page that was read already")]
    Loop,
    /// The pages keep coming, but bring nobody new.
    #[error("it does not end: {MAX_IDLE_PAGES} pages in a row held nobody new")]
    Idle,
    /// The listing is longer than any company's.
    #[error("it has more than the limit of {MAX_ACCOUNTS} accounts")]
    TooLong,
}

impl PagingError {
    /// This as the error of a source that reads `vendor`.
    pub fn at(self, vendor: &str) -> SourceError {
        let advice = if self == Self::TooLong { "" } else { "; try again later" };
        SourceError::Invalid(format!("{vendor}'s listing cannot be used, since {self}{advice}").into())
    }
}

/// The cursors that one listing has followed.
#[derive(Debug, Default)]
pub struct Cursors(HashSet<String>);

impl Cursors {
    /// The cursor to ask with next, or none after the last page. Only `has_more` ends a listing.
    pub fn follow(&mut self, has_more: bool, cursor: Option<&str>) -> Result<Option<String>, PagingError> {
        match cursor {
            _ if !has_more => Ok(None),
            None | Some("") => Err(PagingError::NoCursor),
            Some(cursor) if self.0.insert(cursor.to_owned()) => Ok(Some(cursor.to_owned())),
            Some(_) => Err(PagingError::Loop),
        }
    }
}

/// Ends a listing that would not end by itself.
///
/// An empty page is normal, and so is a repeated LDAP cookie, so only the accounts show progress.
#[derive(Debug, Default)]
pub struct Headway {
    seen: HashSet<String>,
    accounts: usize,
    idle_pages: usize,
}

impl Headway {
    /// Takes the keys of the accounts on one page.
    pub fn page(&mut self, keys: impl ExactSizeIterator<Item = String>) -> Result<(), PagingError> {
        let known = self.seen.len();
        self.accounts += keys.len();
        self.seen.extend(keys);
        self.idle_pages = if self.seen.len() > known { 0 } else { self.idle_pages + 1 };
        if self.accounts > MAX_ACCOUNTS {
            Err(PagingError::TooLong)
        } else if self.idle_pages >= MAX_IDLE_PAGES {
            Err(PagingError::Idle)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::{once, repeat_n};

    use super::*;

    #[test]
    fn a_cursor_is_followed_once_and_only_while_there_is_more() {
        let mut cursors = Cursors::default();
        assert_eq!(cursors.follow(true, Some("a")), Ok(Some("a".into())));
        assert_eq!(cursors.follow(true, Some("a")), Err(PagingError::Loop));
        assert_eq!(cursors.follow(true, Some("")), Err(PagingError::NoCursor));
        assert_eq!(cursors.follow(false, Some("b")), Ok(None));
    }

    #[test]
    fn a_new_account_forgives_the_idle_pages_before_it() {
        let mut headway = Headway::default();
        for key in ["a", "b"] {
            for _ in 0..MAX_IDLE_PAGES {
                headway.page(once(key.to_owned())).unwrap();
            }
        }
        assert_eq!(headway.page(once("a".to_owned())), Err(PagingError::Idle));
    }

    #[test]
    fn more_accounts_than_the_limit_are_refused() {
        let mut headway = Headway { accounts: MAX_ACCOUNTS - 2, ..Headway::default() };
        headway.page(repeat_n(String::new(), 2)).unwrap();
        assert_eq!(headway.page(once(String::new())), Err(PagingError::TooLong));
    }
}
