//! Exit statuses, and what to tell an operator about an error.

use std::process::ExitCode;

use roster_bills::BillError;
use roster_core::costs::{CostError, Doubt};
use roster_core::{EditError, NoPast, SourceError, StoreError, SyncError, Unfit};

use crate::output;

const FAILED: u8 = 1;
const MISUSED: u8 = 2;
const REFUSED: u8 = 3;

/// Wrong usage or settings.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// The exit status of a command that tests something.
pub(crate) fn verdict(holds: bool) -> ExitCode {
    if holds { ExitCode::SUCCESS } else { REFUSED.into() }
}

/// Prints `error` on standard error, and gives the exit status for it.
pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    output::remark(&format!("error: {}", explain(error)));
    classify(error).0.into()
}

/// The error, its causes, and what to do next where they do not say.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    match classify(error).1 {
        Some(advice) => format!("{error:#}\n{advice}"),
        None => format!("{error:#}"),
    }
}

fn classify(error: &anyhow::Error) -> (u8, Option<&'static str>) {
    if let Some(error) = error.downcast_ref::<SyncError>() {
        of_sync(error)
    } else if let Some(error) = error.downcast_ref::<StoreError>() {
        of_store(error)
    } else if let Some(NoPast::NotBegun) = error.downcast_ref() {
        (FAILED, Some("Run `roster migrate` to rebuild what it can of the past, or sync to start it."))
    } else if let Some(BillError::Repeated { .. }) = error.downcast_ref() {
        (REFUSED, Some("Give only the latest issue of a month. If both are meant to count, add --force."))
    } else if let Some(EditError::Unfit { problem, .. }) = error.downcast_ref() {
        (FAILED, advice_on_edit(problem))
    } else if let Some(error) = error.downcast_ref::<CostError>() {
        of_costs(error)
    } else if error.is::<Usage>() || matches!(error.downcast_ref(), Some(SourceError::Settings(_))) {
        (MISUSED, None)
    } else {
        (FAILED, None)
    }
}

fn of_sync(error: &SyncError) -> (u8, Option<&'static str>) {
    let (status, advice) = match error {
        SyncError::Refused { refusal, .. }
            if refusal.reasons.iter().any(|reason| reason.ids_have_changed) =>
        {
            (
                REFUSED,
                "If these are the same people under other ids, sync once with --take-over. If they are not, read the change with --dry-run and apply it once with --force.",
            )
        }
        SyncError::Refused { refusal, .. } if refusal.can_be_forced => (
            REFUSED,
            "Mend the cause and run again. If the change is real, read it with --dry-run and apply it once with --force.",
        ),
        SyncError::Refused { .. } => {
            (REFUSED, "Mend the cause and run again. Not even --force empties a roster.")
        }
        SyncError::NotDriving { .. } => (
            MISUSED,
            "Add --people-only to keep this source beside that one, add --take-over to replace it, or name another database with --db.",
        ),
        SyncError::Driving { .. } => {
            (MISUSED, "Leave out --people-only and --fill, or use --name if this is another source.")
        }
        SyncError::InvalidName { .. }
        | SyncError::InvalidOption { .. }
        | SyncError::Source(SourceError::Settings(_)) => {
            return (MISUSED, None);
        }
        SyncError::Store(error) => return of_store(error),
        _ => return (FAILED, None),
    };
    (status, Some(advice))
}

fn advice_on_edit(problem: &Unfit) -> Option<&'static str> {
    match problem {
        Unfit::NoAlias(_) => Some("`roster alias list` shows the labels that are."),
        Unfit::NoOverride { .. } => Some("`roster override list` shows what is."),
        Unfit::SyncedElsewhere => Some("Run `roster sync` first."),
        _ => None,
    }
}

fn of_costs(error: &CostError) -> (u8, Option<&'static str>) {
    let (status, advice) = match error {
        CostError::Store(error) => return of_store(error),
        CostError::InvalidName(_) => return (MISUSED, None),
        CostError::Unnamed => (MISUSED, "Give it one with --name, such as --name licences."),
        CostError::Undated => (FAILED, "Name its column of dates with --date."),
        CostError::Refused { doubt: Doubt::Repeats(_), .. } => {
            (REFUSED, "Nothing was stored. If both are meant to count, add --force.")
        }
        CostError::Refused { .. } => (
            REFUSED,
            "Nothing was stored. Give all parts of the latest issue, or give another bill a --name. To replace the stored one all the same, add --force.",
        ),
        CostError::MissingRate { from, .. } if from.is_empty() => {
            (FAILED, "Give their currency with --currency.")
        }
        CostError::MissingRate { month: None, .. } => (FAILED, "Name their column of dates with --date."),
        CostError::MissingRate { .. } => {
            (FAILED, "Add the rate to the rules, as in rates.EUR = { 2026-03 = \"1.08\" }, and load them.")
        }
        CostError::NoSuchBill { .. } => (FAILED, "`roster bill list` shows those that are."),
        CostError::Closed(_) => (FAILED, "`roster month reopen` opens the last closed month again."),
        _ => return (FAILED, None),
    };
    (status, Some(advice))
}

fn of_store(error: &StoreError) -> (u8, Option<&'static str>) {
    match error {
        StoreError::Settings(_) => (MISUSED, None),
        StoreError::MigrationDenied(_) => (
            FAILED,
            Some("Have an administrator run the SQL from `roster migrate --print`, then run this again."),
        ),
        _ => (FAILED, None),
    }
}
