//! The cells that are added to each row.

use std::collections::HashMap;

use roster_core::{Employee, EmployeeId, Resolution, Roster, printable};

pub(super) const ADDED_COLUMNS: [&str; 7] = [
    "roster_match",
    "roster_id",
    "roster_name",
    "roster_email",
    "roster_active",
    "roster_group",
    "roster_manager",
];

/// Makes each owner's cells once, however many rows they have.
pub(super) struct Cells<'a> {
    roster: &'a Roster,
    owners: HashMap<EmployeeId, [String; 6]>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(roster: &'a Roster) -> Self {
        Self { roster, owners: HashMap::new() }
    }

    pub(super) fn of(&mut self, resolution: &Resolution<'_>) -> impl Iterator<Item = &str> {
        let Self { roster, owners } = self;
        let owner = resolution.employee().map_or([""; 6], |employee| {
            let cells = owners.entry(employee.id).or_insert_with(|| describe(roster, employee));
            cells.each_ref().map(String::as_str)
        });
        [outcome(resolution)].into_iter().chain(owner)
    }
}

/// The value of `roster_match`.
pub(super) fn outcome(resolution: &Resolution<'_>) -> &'static str {
    match resolution {
        Resolution::One(_, kind) => kind.into(),
        Resolution::Ambiguous(..) => "ambiguous",
        Resolution::None => "none",
    }
}

fn describe(roster: &Roster, employee: &Employee) -> [String; 6] {
    [
        employee.id.to_string(),
        inert(&employee.name),
        inert(employee.email.as_deref().unwrap_or_default()),
        u8::from(employee.is_active).to_string(),
        inert(&roster.group_of(employee).map(|group| roster.readable_path(group)).unwrap_or_default()),
        inert(roster.manager_of(employee).map_or("", |manager| &manager.name)),
    ]
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
