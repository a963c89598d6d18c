//! What the two directories share. They list accounts rather than employments.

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
