//! A dry run's changes, for people. Nobody who is added or changed is left out.

use std::collections::HashMap;

use roster_core::{Report, RowDiff, Status, Table};

use crate::output::{Page, count, old_and_new, or_dash};

/// A reorganisation moves thousands of paths, which would bury the few changes that cause them.
const MOST_PATH_ONLY_ROWS: usize = 10;

pub(crate) fn write(page: &mut Page, report: &Report) {
    let mut rows = report.diff();
    if !report.run.people_only {
        drop_what_is_said_twice(&mut rows);
    }
    if report.take_over.is_some() {
        // The pairings show the new ids, and every reference in roster_people changes with them.
        rows.retain_mut(|row| {
            row.fields.retain(|change| change.field != "source_id");
            row.table != Table::People && !row.fields.is_empty()
        });
    }
    let only_paths = |row: &RowDiff| row.fields.iter().all(|change| change.field.ends_with("path"));
    let followers = rows.iter().filter(|row| only_paths(row)).count();
    if followers > MOST_PATH_ONLY_ROWS {
        rows.retain(|row| !only_paths(row));
    }

    for rows in rows.chunk_by(|a, b| a.table == b.table) {
        let (title, shown) = match rows[0].table {
            Table::Groups => ("Groups", ["parent", "manager"]),
            Table::Employees => ("Employees", ["email", "group"]),
            Table::Attributes => ("Attributes", ["attribute"; 2]),
            _ => ("What the source says (roster_people)", ["email", "status"]),
        };
        page.heading(title);
        let (added, changed): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.added);
        page.table(
            "  + ",
            added.into_iter().map(|row| [label(row), new_value(row, shown[0]), new_value(row, shown[1])]),
        );
        for row in changed {
            page.line(format_args!("  ~ {}", label(row)));
            page.table(
                "      ",
                row.fields.iter().map(|each| [format!("{}:", each.field), old_and_new(&each.old, &each.new)]),
            );
        }
    }
    if followers > MOST_PATH_ONLY_ROWS {
        page.heading(format_args!(
            "{} only in their paths; --json lists them.",
            count(followers, "row changes", "more rows change")
        ));
    }
}

/// `roster_people` holds much that `roster_employees` does, and one change is worth one line.
fn drop_what_is_said_twice(rows: &mut Vec<RowDiff>) {
    let employees = rows.iter().filter(|row| row.table == Table::Employees);
    let said: HashMap<_, _> = employees
        .map(|row| (row.id.clone(), Vec::from_iter(row.fields.iter().map(|change| change.field))))
        .collect();
    rows.retain_mut(|row| {
        if row.table != Table::People {
            return true;
        }
        // Whoever is employed has a row, which is listed if it is new or changes.
        if row.added {
            return !new_value(row, "status").parse().is_ok_and(Status::is_employed);
        }
        let Some(said) = said.get(&row.id) else { return true };
        row.fields.retain(|change| {
            !said.contains(&match change.field {
                "source_manager_id" => "manager",
                "source_department_id" | "department" => "group",
                "hire_date" => "join_time",
                field => field,
            })
        });
        !row.fields.is_empty()
    });
}

fn label(row: &RowDiff) -> String {
    if row.name == row.id { row.id.clone() } else { format!("{} ({})", row.name, row.id) }
}

fn new_value(row: &RowDiff, field: &str) -> String {
    or_dash(&row.fields.iter().find(|change| change.field == field).and_then(|change| change.new.as_ref()))
}
