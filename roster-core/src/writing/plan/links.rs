//! Linking the people of second sources to rows, and keeping those links.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::model::ledger::{self, DAWN, Link, SourceRules, Span};
use crate::model::likeness::Likeness;
use crate::model::said::Said;
use crate::model::{Row, same_key};
use crate::reading::query::{Directory, pair_up};
use crate::{Employee, EmployeeId, Finding, FindingKind, Person, PersonId, Status, Time};

/// What only the run that fetched a second source knows about its people.
pub(super) struct Fresh<'a> {
    pub(super) source: &'a str,
    /// Those about whom it said something new.
    pub(super) changed: HashSet<&'a PersonId>,
    /// Those of them who have another e-mail than they had.
    pub(super) readdressed: HashSet<&'a PersonId>,
    pub(super) other_emails: HashMap<&'a PersonId, &'a [String]>,
}

/// Links whoever has no row yet, and says whether any link now points elsewhere.
pub(super) fn extend(
    links: &mut Vec<Span<Link>>,
    rules: &[Span<SourceRules>],
    rows: &[Employee],
    said: &Said<'_>,
    driver: &str,
    fresh: Option<Fresh<'_>>,
    time: Time,
) -> bool {
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for person in said.everybody().filter(|person| person.source != driver && person.status != Status::Absent)
    {
        sources.entry(person.source.as_str()).or_default().push(person);
    }
    if sources.is_empty() {
        return false;
    }

    let (directory, mut has_changed) = (Directory::new(rows), false);
    for (source, mut people) in sources {
        people.sort_unstable_by_key(|person| &person.source_person_id);
        let own = ledger::open(links).filter(|(_, link)| link.source == source);
        let open: HashMap<_, _> =
            own.map(|(place, link)| (&link.source_person_id, (place, link.employee_id))).collect();
        let linker = Linker {
            rows,
            directory: &directory,
            fresh: fresh.as_ref().filter(|fresh| fresh.source == source),
        };
        let is_withdrawn = |id: &PersonId| {
            open.get(id).is_some_and(|&(place, row)| row.is_none() && links[place].is_inferred)
        };
        people.retain(|person| !is_withdrawn(&person.source_person_id) || linker.has_changed(person));
        let mut found = linker.find(&people, |id| open.get(id)?.1);

        // What a source says at first may be about any time, and what it adds later only about the time since.
        let began_at = if open.is_empty() { DAWN } else { time };
        if ledger::open(rules).any(|(_, rules)| rules.source == source && rules.is_github) {
            // A leaver does not join the organisation. An heir to their address may, before having a row.
            let was_there =
                |id: &PersonId| open.get(id).map_or(began_at, |&(place, _)| links[place].began_at) == DAWN;
            found.retain(|id, row| was_there(id) || linker.is_active(*row));
        }
        let open: Vec<_> = people.iter().map(|person| open.get(&person.source_person_id).copied()).collect();
        for (person, open) in people.into_iter().zip(open) {
            let employee_id = found.get(&person.source_person_id).copied();
            let link = || Link {
                source: source.to_owned(),
                source_person_id: person.source_person_id.clone(),
                employee_id,
                was_driving: false,
            };
            let is_inferred = employee_id.is_some_and(|row| linker.rests_on_a_leavers_address(person, row));
            let new = |began_at| Span { is_inferred, ..Span::new(began_at, link()) };
            match open {
                None => links.push(new(began_at)),
                Some((_, linked)) if employee_id.is_none() || employee_id == linked => continue,
                Some((place, None)) => {
                    links[place].amend().employee_id = employee_id;
                    links[place].is_inferred = is_inferred;
                }
                Some((place, Some(_))) => {
                    links[place].end(time);
                    links.push(new(links[place].ended_at));
                }
            }
            has_changed |= employee_id.is_some();
        }
    }
    has_changed
}

/// Ends each link that rests on a leaver's address once somebody employed has that address, since the record may
/// have been meant for them. Gives the position of each such leaver, and the record.
pub(super) fn withdraw<'a>(
    links: &mut Vec<Span<Link>>,
    rows: &[Employee],
    said: &Said<'a>,
    time: Time,
    findings: &mut Vec<Finding>,
) -> Vec<(usize, &'a Person)> {
    let (mut withdrawn, mut unlinked, mut directory) = (Vec::new(), Vec::new(), None);
    for span in links.iter_mut().filter(|span| span.is_open() && span.is_inferred) {
        let at = span.value.employee_id.and_then(|id| rows.binary_search_by_key(&id, Row::id).ok());
        let Some((at, record)) = at.zip(said.person(&span.value.source, &span.value.source_person_id)) else {
            continue;
        };
        if rows[at].is_active {
            span.amend();
            span.is_inferred = false;
            continue;
        }
        let directory = directory.get_or_insert_with(|| Directory::new(rows));
        let holder = record.email.as_deref().and_then(|email| directory.by_email(email));
        let Some(heir) = holder.filter(|holder| holder.is_active) else { continue };

        span.end(time);
        unlinked.push(Span {
            is_inferred: true,
            ..Span::new(span.ended_at, Link { employee_id: None, ..span.value.clone() })
        });
        withdrawn.push((at, record));
        let (leaver, heir) = (rows[at].who(), heir.who());
        let message = format!(
            "The record {} of {} may be about {leaver}, who had left when it came, or about {heir}, who has that address now; it counts for neither until it changes",
            record.who(),
            record.source
        );
        findings.push(Finding::about(FindingKind::DoubtfulLink, &[leaver, heir], message));
    }
    links.append(&mut unlinked);
    withdrawn
}

struct Linker<'a> {
    rows: &'a [Employee],
    directory: &'a Directory<'a>,
    fresh: Option<&'a Fresh<'a>>,
}

impl Linker<'_> {
    /// The rows of those `people` who have no link, or one that is to be made afresh.
    fn find<'p>(
        &self,
        people: &[&'p Person],
        linked: impl Fn(&PersonId) -> Option<EmployeeId>,
    ) -> HashMap<&'p PersonId, EmployeeId> {
        let kept =
            |person: &Person| linked(&person.source_person_id).filter(|&row| !self.is_in_doubt(person, row));
        let taken: HashSet<_> = people.iter().filter_map(|person| kept(person)).collect();
        let (employed, others): (Vec<_>, Vec<_>) = people
            .iter()
            .copied()
            .filter(|person| kept(person).is_none())
            .partition(|person| person.status.is_employed());

        // One person may have several current records, such as two GitHub accounts.
        let mut found = HashMap::new();
        for &person in &employed {
            let others = self.fresh.and_then(|fresh| fresh.other_emails.get(&person.source_person_id));
            let mut emails = person.email.iter().chain(others.copied().into_iter().flatten());
            let row = emails.find_map(|email| self.directory.by_email(email));
            found.extend(row.map(|row| (&person.source_person_id, row.id)));
        }

        let taken: HashSet<_> = found.values().copied().chain(taken).collect();
        let rest: Vec<_> = employed
            .into_iter()
            .filter(|person| !found.contains_key(&person.source_person_id))
            .chain(others)
            .collect();
        let pairs = pair_up(self.rows.iter().filter(|row| !taken.contains(&row.id)), &rest);
        // A former employee's record may share no more than a reused address with an active row.
        let pairs =
            pairs.into_iter().filter(|pair| pair.person.status.is_employed() || !pair.employee.is_active);
        found.extend(pairs.map(|pair| (&pair.person.source_person_id, pair.employee.id)));
        found
    }

    /// A stale record must not follow its address to whoever inherits it. One that has just changed may, if
    /// its row has left, if the address is all that it is known by, or if the address is what changed.
    fn is_in_doubt(&self, person: &Person, row: EmployeeId) -> bool {
        let id = &person.source_person_id;
        let Some(fresh) = self.fresh.filter(|fresh| fresh.changed.contains(id)) else { return false };
        !self.is_active(row)
            || same_key(Some(id.as_str()), person.email.as_deref())
            || fresh.readdressed.contains(id)
    }

    fn has_changed(&self, person: &Person) -> bool {
        self.fresh.is_some_and(|fresh| fresh.changed.contains(&person.source_person_id))
    }

    /// Whether a current record has nothing but its address in common with a `row` that has left.
    fn rests_on_a_leavers_address(&self, person: &Person, row: EmployeeId) -> bool {
        let (leaver, record) =
            (self.row(row).filter(|row| !row.is_active).map(Likeness::from), person.into());
        person.status.is_employed()
            && leaver
                .is_some_and(|leaver| !leaver.has_the_name_of(&record) && !leaver.has_the_number_of(&record))
    }

    fn is_active(&self, row: EmployeeId) -> bool {
        self.row(row).is_some_and(|row| row.is_active)
    }

    fn row(&self, id: EmployeeId) -> Option<&Employee> {
        self.rows.get(self.rows.binary_search_by_key(&id, Row::id).ok()?)
    }
}
