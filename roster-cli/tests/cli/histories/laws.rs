//! What has to hold after every step, worked out by the plainest means.

use std::collections::BTreeMap;
use std::fmt::Debug;

use roster_core::ledger::{OPEN, Span, Spans};
use roster_core::{Answer, JoinKey, MatchKind, Person, Roster, Time, Timeline, Verdict};
use roster_testkit::Database;

use super::steps::{ALIASES, EMAILS, LOGINS};

/// Every handle that the steps can make.
pub(super) fn handles() -> Vec<String> {
    let addresses = EMAILS
        .iter()
        .flat_map(|email| [email.to_string(), email.replace('@', "_at_"), email[..3].to_owned()]);
    let mut handles: Vec<_> = addresses
        .chain(LOGINS.iter().chain(ALIASES).map(ToString::to_string))
        .map(|handle| handle.to_lowercase())
        .collect();
    handles.sort_unstable();
    handles.dedup();
    handles
}

/// The handles, and some labels that only the resolver takes.
pub(super) fn labels() -> Vec<String> {
    let wrapped =
        ["@ann", "7+ben@users.noreply.github.com", "Cat <cat+ci@x.io>", "ann-x-io", "ben_at_x_io", "e_f"];
    handles().into_iter().chain(wrapped.map(str::to_owned)).collect()
}

/// The spans of each subject follow each other without a gap or an overlap, and the last is open.
pub(super) fn spans_never_overlap(spans: &Spans) {
    fn tile<T: Debug, K: Ord>(table: &[Span<T>], subject: impl Fn(&T) -> Option<K>) {
        let mut subjects = BTreeMap::<_, Vec<_>>::new();
        table.iter().for_each(|span| subjects.entry(subject(&span.value)).or_default().push(span));
        for (_, mut spans) in subjects.into_iter().filter(|(subject, _)| subject.is_some()) {
            assert!(spans.iter().all(|span| span.began_at <= span.ended_at), "{spans:?}");
            spans.retain(|span| span.began_at < span.ended_at);
            spans.sort_by_key(|span| span.began_at);
            assert!(spans.windows(2).all(|two| two[0].ended_at == two[1].began_at), "{spans:?}");
            assert_eq!(spans.last().unwrap().ended_at, OPEN, "{spans:?}");
        }
    }
    tile(&spans.employees, |position| Some(position.employee_id));
    let firsts = spans.employees.iter().filter(|span| span.value.is_first);
    assert_eq!(firsts.count(), spans.employees.iter().filter(|span| span.ended_at == OPEN).count());
    let mut attributes = Vec::from_iter(spans.attributes.iter().filter(|span| span.began_at < span.ended_at));
    attributes.sort_by_key(|span| (span.value.employee_id, span.began_at));
    for two in attributes.windows(2).filter(|two| two[0].value.employee_id == two[1].value.employee_id) {
        assert!(two[0].ended_at <= two[1].began_at, "{two:?}");
    }
    tile(&spans.groups, |team| Some(team.group_id));
    tile(&spans.handles, |each| Some(each.handle.clone()).filter(|handle| !handle.is_empty()));
    tile(&spans.aliases, |each| Some(each.handle.clone()).filter(|handle| !handle.is_empty()));
}

/// An address that one row had at an instant is theirs then, and nobody else's.
pub(super) fn addresses_follow_their_holders(spans: &Spans, timeline: &Timeline, times: &[Time]) {
    for &time in times {
        let positions = spans.employees.iter().filter(|span| (span.began_at..span.ended_at).contains(&time));
        let held = positions.filter_map(|span| Some((span.value.email.as_ref()?, span.value.employee_id)));
        for (email, holder) in held.filter(|(email, _)| !ALIASES.contains(&email.as_str())) {
            let answer = timeline.resolve(email, Some(time));
            // A correction or a replay may give it to somebody who has since been forgotten, or to two at once.
            let is_excused =
                answer.verdict == Verdict::Ambiguous || !answer.is_owned() && !spans.forgotten.is_empty();
            assert!(answer.employee == Some(holder) || is_excused, "{email} at {time}: {answer:?}");
        }
    }
}

/// After a sync, each key that somebody employed is given, by an override or else by the source, is theirs
/// if nobody else employed is given it too, and is otherwise nobody's.
pub(super) fn keys_are_held_by_whoever_is_given_them(timeline: &Timeline, people: &[Person]) {
    let rows = timeline.today().employees();
    for field in ["email", "github"] {
        let given = |record: &Person| {
            let row = rows.iter().find(|row| row.lark_id == record.source_person_id).unwrap();
            let overrides = timeline.overrides();
            let overriding =
                overrides.iter().find(|span| span.value.employee_id == row.id && span.value.field == field);
            let said = if field == "email" { &record.email } else { &record.github_id };
            Some((
                row.id,
                JoinKey::new(overriding.map_or(said, |span| &span.value.value).as_ref()?).into_owned(),
            ))
        };
        let given: Vec<_> =
            people.iter().filter(|record| record.status.is_employed()).filter_map(given).collect();
        for (id, key) in &given {
            let held = |row: &&roster_core::Employee| {
                if field == "email" { &row.email } else { &row.github_id }
                    .as_deref()
                    .map(JoinKey::new)
                    .as_ref()
                    == Some(key)
            };
            let is_sole = given.iter().filter(|(_, other)| other == key).count() == 1;
            assert_eq!(rows.iter().find(held).map(|row| row.id), is_sole.then_some(*id), "{field} {key:?}");
        }
    }
}

/// `roster_owners` has one row where the resolver has an owner, with the same answer, and none elsewhere.
pub(super) fn sql_agrees_with_the_resolver(db: &Database, timeline: &Timeline, times: &[Time]) {
    let rows = db.query(
        "SELECT handle, began_at, ended_at, kind, employee_id, group_id, manager_id FROM roster_owners",
    );
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.splitn(4, " | ").collect()).collect();
    let cell = |id: Option<i64>| id.map_or("NULL".to_owned(), |id| id.to_string());
    for handle in handles() {
        for &time in times {
            let at = time.naive_utc().to_string();
            let found: Vec<_> = rows
                .iter()
                .filter(|row| row[0] == handle && row[1] <= &*at && &*at < row[2])
                .map(|row| row[3])
                .collect();
            let answer @ Answer { verdict, employee, group, manager, .. } =
                timeline.resolve(&handle, Some(time));
            let ids =
                [employee.map(i64::from), group.map(i64::from), manager.map(i64::from)].map(cell).join(" | ");
            assert_eq!(
                found,
                Vec::from_iter(answer.is_owned().then(|| format!("{} | {ids}", verdict.as_str()))),
                "{handle} at {at}"
            );
        }
    }
}

/// `roster_handles` has just the answers of today that a key in use gives. It knows no aliases.
pub(super) fn sql_has_the_exact_levels(db: &Database, today: &Roster) {
    let (rows, resolver) =
        (db.query("SELECT handle, kind, employee_id FROM roster_handles"), today.resolver());
    for handle in handles() {
        let answer = resolver.resolve(&handle).answer();
        let expected = match (answer.verdict, answer.employee) {
            (Verdict::Match(MatchKind::Alias), _) => continue,
            (Verdict::Match(kind), Some(id)) if kind <= MatchKind::LocalPart => {
                Some(format!("{kind} | {id}"))
            }
            _ => None,
        };
        let found = rows.iter().filter_map(|row| row.strip_prefix(&format!("{handle} | ")));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{handle}");
    }
}

/// A roster is the timeline at one moment, and so gives its answers.
pub(super) fn a_roster_resolves_as_the_timeline_does(
    roster: &Roster,
    timeline: &Timeline,
    time: Option<Time>,
) {
    let resolver = roster.resolver();
    for label in labels() {
        assert_eq!(resolver.resolve(&label).answer(), timeline.resolve(&label, time), "{label} at {time:?}");
    }
}
