//! One person's changes in every source, and their events.

use anyhow::Result;
use roster_core::ledger::Extent;
use roster_core::{EventKind, Moment, Reader, Roster, Subject};
use serde_json::json;

use crate::commands::{Global, pick};
use crate::output::{self, Page, minute, old_and_new, or_dash};

pub(super) async fn show(
    store: &dyn Reader,
    subjects: Vec<Subject>,
    typed: &str,
    global: &Global,
) -> Result<()> {
    let subject = pick::only(subjects, typed, "person", global, identity)?;
    let history = subject.history(store).await?;
    if global.json {
        return output::print_json(
            &json!({ "employee": subject.employee, "people": subject.people, "history": history }),
        );
    }

    let roster = store.load(Extent::Roster).await?.roster;
    let mut page = Page::default();
    let [_, name, email] = identity(&subject);
    page.line(format_args!("{name}  {email}"));
    page.section("Changes, in UTC", &history, usize::MAX, |moment| row(moment, &roster));
    if history.is_empty() {
        page.line("No change has been recorded.");
    }
    page.print()
}

fn identity(subject: &Subject) -> [String; 3] {
    match (&subject.employee, subject.people.first()) {
        (Some(row), _) => [format!("id:{}", row.id), pick::name(row), or_dash(&row.email)],
        (None, Some(person)) => [
            format!("{} in {}", person.source_person_id, person.source),
            or_dash(&person.name),
            or_dash(&person.email),
        ],
        (None, None) => Default::default(),
    }
}

fn row(moment: &Moment, roster: &Roster) -> [String; 4] {
    let (source, what, detail) = match moment {
        Moment::Change(change) if change.field == "status" && change.old_value.is_none() => {
            (change.source.as_str(), "first listed", or_dash(&change.new_value))
        }
        Moment::Change(change) => {
            (&*change.source, &*change.field, old_and_new(&change.old_value, &change.new_value))
        }
        Moment::Event(event) => {
            let what = match event.event_type {
                EventKind::Hire => "joined",
                EventKind::Leave => "left",
                _ => "moved",
            };
            ("roster", what, output::group_or_move(event, roster.groups_of_move(event)))
        }
        _ => ("roster", "changed", String::new()),
    };
    [minute(moment.at()), source.to_owned(), what.to_owned(), detail]
}
