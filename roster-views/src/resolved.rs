//! One resolved label.

use roster_core::{Answer, Employee, Time, Timeline};
use serde::Serialize;
use utoipa::ToSchema;

/// Whose a label is.
#[derive(Debug, Serialize, ToSchema)]
pub struct Resolved<'a> {
    /// The label, as it was given.
    label: &'a str,
    /// How the owner was found, such as `email` or `former`, or else `ambiguous` or `none`.
    r#match: &'static str,
    /// The owner's row as of the date. It is null if there is no owner, or if the owner is a group.
    #[schema(required)]
    employee: Option<Employee>,
    /// The readable path of the owner's group as of the date, such as `Engineering/Storage`.
    #[schema(required)]
    group: Option<String>,
}

impl<'a> Resolved<'a> {
    /// Describes the `answer` that `timeline` gave for `label` as of `at`.
    pub fn new(timeline: &Timeline, label: &'a str, answer: Answer, at: Option<Time>) -> Self {
        Self {
            label,
            r#match: answer.verdict.as_str(),
            employee: answer.employee.and_then(|id| timeline.employee(id, at)),
            group: answer.group.map(|id| timeline.readable_path(id, at)),
        }
    }
}
