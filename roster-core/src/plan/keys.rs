//! Deciding who holds each e-mail and login.

use super::LastSaid;
use super::draft::{Draft, Table};
use crate::model::{ByKey, Row, Who, list, same_key};
use crate::snapshot::Sighting;
use crate::{Employee, Finding, FindingKind, JoinKey, Person, printable};

pub(super) fn assign(draft: &mut Draft<'_>, last_said: &LastSaid<'_>, findings: &mut Vec<Finding>) {
    let email = Column {
        noun: "e-mail",
        offered: |person| person.email.as_deref(),
        cell: |row| &mut row.email,
        was_entered_by_hand: &|_, _| false,
    };
    let login = Column {
        noun: "GitHub login",
        offered: |person| person.github_id.as_deref(),
        cell: |row| &mut row.github_id,
        was_entered_by_hand: &|row, stored| {
            let said = last_said.get(&row.lark_id).and_then(|person| person.github_id.as_deref());
            !same_key(said, Some(stored))
        },
    };
    email.assign(&mut draft.employees, findings);
    login.assign(&mut draft.employees, findings);
}

struct Column<'a> {
    noun: &'static str,
    offered: fn(&Person) -> Option<&str>,
    cell: fn(&mut Employee) -> &mut Option<String>,
    was_entered_by_hand: &'a dyn Fn(&Employee, &str) -> bool,
}

impl Column<'_> {
    fn assign(&self, table: &mut Table<'_, Employee, Sighting>, findings: &mut Vec<Finding>) {
        let seen = table.seen.iter().flatten().map(|sighting| &sighting.person);
        let claims = ByKey::new(seen.map(|person| ((self.offered)(person), person)));
        findings.extend(claims.shared().map(|sharers| self.shared(sharers)));

        for (row, seen) in table.iter_mut() {
            let offered = seen.and_then(|sighting| (self.offered)(&sighting.person));
            let stored = (self.cell)(row).take().filter(|stored| !JoinKey::new(stored.trim()).is_blank());
            let kept = stored.filter(|stored| {
                if same_key(offered, Some(stored)) {
                    return false;
                }
                let takers = claims.get(stored);
                if !takers.is_empty() {
                    findings.push(self.handover(stored, row.who(), takers));
                }
                takers.is_empty() && (seen.is_none() || (self.was_entered_by_hand)(row, stored))
            });
            *(self.cell)(row) =
                offered.filter(|value| claims.get(value).len() == 1).map(str::to_owned).or(kept);
        }
    }

    fn shared(&self, sharers: &[&Person]) -> Finding {
        let value = printable((self.offered)(sharers[0]).unwrap_or_default());
        let sharers: Vec<_> = sharers.iter().map(|person| person.who()).collect();
        let names = list(&sharers, Who::MOST_NAMED);
        let message = format!("The {} {value} is shared by {names}, so none of them has it", self.noun);
        Finding::about(FindingKind::SharedKey, &sharers, message)
    }

    fn handover(&self, value: &str, holder: Who<'_>, takers: &[&Person]) -> Finding {
        let concerned: Vec<_> =
            [holder].into_iter().chain(takers.iter().map(|person| person.who())).collect();
        let (noun, value, names) = (self.noun, printable(value), list(&concerned[1..], Who::MOST_NAMED));
        let message = match takers {
            [_] => format!("The {noun} {value} passes from {holder} to {names}, and past costs with it"),
            _ => format!("{holder} gives up the {noun} {value}, which is now shared by {names}"),
        };
        Finding::about(FindingKind::KeyHandover, &concerned, message)
    }
}
