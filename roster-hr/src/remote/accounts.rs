//! What the two directories share. They list accounts rather than employments, a page at a time.

use std::collections::HashSet;

use roster_core::{Finding, FindingKind, SourceError, Status};

use super::require;

/// Refuses a meaning of "disabled" that would make a closed account active.
pub(crate) fn check_disabled_status(status: Status) -> Result<(), SourceError> {
    require(
        matches!(status, Status::Terminated | Status::OnLeave | Status::Pending | Status::Unknown),
        "a disabled account can mean terminated, on_leave, pending or unknown",
    )
}

/// A directory shows an attribute that it withholds as it shows an unset one, so this is the only sign.
pub(crate) fn blank_for_everybody(attribute: &str, advice: &str) -> Finding {
    let message = format!("No account has a value in {attribute}. {advice}");
    Finding::new(FindingKind::WithheldField, Vec::new(), message)
}

const MAX_ACCOUNTS: usize = 2_000_000;
const MAX_IDLE_PAGES: usize = 100;

/// Ends a listing that would not end by itself.
///
/// An empty page is normal, and so is a repeated LDAP cookie, so only the accounts show progress.
#[derive(Default)]
pub(crate) struct Progress {
    seen: HashSet<String>,
    accounts: usize,
    idle_pages: usize,
}

impl Progress {
    /// Takes the keys of the accounts on one page.
    pub(crate) fn page(&mut self, keys: impl ExactSizeIterator<Item = String>) -> Result<(), SourceError> {
        let known = self.seen.len();
        self.accounts += keys.len();
        self.seen.extend(keys);
        self.idle_pages = if self.seen.len() > known { 0 } else { self.idle_pages + 1 };
        let problem = if self.accounts > MAX_ACCOUNTS {
            format!("the directory lists more than the limit of {MAX_ACCOUNTS} accounts")
        } else if self.idle_pages >= MAX_IDLE_PAGES {
            format!(
                "the listing does not end: {MAX_IDLE_PAGES} pages in a row held nobody new; try again later"
            )
        } else {
            return Ok(());
        };
        Err(SourceError::Invalid(problem.into()))
    }
}

#[cfg(test)]
mod tests {
    use std::iter::{once, repeat_n};

    use super::*;

    #[test]
    fn a_new_account_forgives_the_idle_pages_before_it() {
        let mut progress = Progress::default();
        for key in ["a", "b"] {
            for _ in 0..MAX_IDLE_PAGES {
                progress.page(once(key.to_owned())).unwrap();
            }
        }
        assert!(progress.page(once("a".to_owned())).is_err());
    }

    #[test]
    fn more_accounts_than_the_limit_are_refused() {
        let mut progress = Progress { accounts: MAX_ACCOUNTS - 2, ..Progress::default() };
        progress.page(repeat_n(String::new(), 2)).unwrap();
        assert!(progress.page(once(String::new())).unwrap_err().to_string().contains("limit of 2000000"));
    }
}
