//! Active Directory's status table.

use roster_core::{Status, Time};

/// The flag of a disabled account in `userAccountControl`.
const DISABLED: i64 = 2;

/// `control` is `userAccountControl` and `expires` is `accountExpires`, where they are numbers.
pub(super) fn status(control: Option<i64>, expires: Option<i64>, disabled: Status, now: Time) -> Status {
    match control {
        None => Status::Unknown,
        // Expiry does not set the flag.
        Some(_) if has_expired(expires, now) => Status::Terminated,
        Some(flags) if flags & DISABLED != 0 => disabled,
        Some(_) => Status::Active,
    }
}

/// `expires` counts steps of 100 ns from 1601. Both zero and the largest number mean never.
pub(super) fn has_expired(expires: Option<i64>, now: Time) -> bool {
    const SECONDS_BEFORE_1970: i64 = 11_644_473_600;
    expires.is_some_and(|steps| steps > 0 && steps / 10_000_000 - SECONDS_BEFORE_1970 <= now.timestamp())
}

#[cfg(test)]
mod tests {
    use Status::*;

    use super::*;
    use crate::remote::testing::at;

    #[test]
    fn the_first_matching_row_decides() {
        let now = 133_485_408_000_000_000;
        let table = [
            (None, None, Terminated, Unknown),
            (None, Some(now), Terminated, Unknown),
            (Some(514), None, Terminated, Terminated),
            (Some(546), Some(0), Terminated, Terminated),
            (Some(66082), None, Terminated, Terminated),
            (Some(514), None, OnLeave, OnLeave),
            (Some(514), Some(now), OnLeave, Terminated),
            (Some(512), Some(now), Terminated, Terminated),
            (Some(512), Some(now + 10_000_000), Terminated, Active),
            (Some(512), Some(0), Terminated, Active),
            (Some(544), Some(i64::MAX), Terminated, Active),
            (Some(66048), None, Terminated, Active),
        ];
        for (row, (control, expires, disabled, expected)) in table.into_iter().enumerate() {
            assert_eq!(status(control, expires, disabled, at("2024-01-01")), expected, "row {row}");
        }
    }
}
