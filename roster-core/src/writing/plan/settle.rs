//! Giving every row its values, from whichever origin.

use std::collections::HashMap;

use super::draft::Draft;
use super::links::{self, Fresh};
use super::offers::Known;
use super::{attributes, keys, paths, references};
use crate::model::field::Key;
use crate::model::ledger::record::{Dating, Hidden};
use crate::model::ledger::{self, Spans};
use crate::model::said::{Additions, Said};
use crate::{Changes, Employee, EmployeeId, Finding, Person};

/// What the values are picked from.
pub(super) struct Origins<'a> {
    /// The rows that the draft began as.
    pub(super) stored: &'a [Employee],
    pub(super) people: &'a [Person],
    /// What this run changes in `people`.
    pub(super) heard: &'a Changes<Person>,
    pub(super) newcomers: &'a [&'a Person],
    /// The second source that has just been fetched.
    pub(super) fresh: Option<Fresh<'a>>,
    pub(super) driver: &'a str,
    /// The logins that were entered in SQL.
    pub(super) entered: HashMap<EmployeeId, String>,
}

/// What the timeline has to know about the keys, and the rows do not show.
pub(super) struct Settled {
    pub(super) hidden: HashMap<EmployeeId, Hidden>,
    /// The logins that a link has just ceased to give anybody.
    pub(super) disputed: Vec<String>,
}

/// Sets the keys, the overridden references and the paths, and records the attributes.
pub(super) fn settle(
    draft: &mut Draft<'_>,
    mut origins: Origins<'_>,
    ledger: &mut Spans,
    dating: &Dating,
    findings: &mut Vec<Finding>,
) -> Settled {
    let time = dating.time;
    let said = Said::new(origins.people, &ledger.person_attributes).after(origins.heard, origins.newcomers);
    let table = &mut draft.employees;
    let known = table.rows.iter().zip(&table.seen).enumerate().map(|(at, (row, seen))| Known {
        id: row.id,
        stored: origins.stored.get(at),
        said: said.person(origins.driver, &row.lark_id),
        is_seen: seen.is_some(),
        entered: origins.entered.get(&row.id).map(String::as_str),
        withdrawn: None,
    });
    let mut known: Vec<_> = known.collect();

    // A link is made by a row's e-mail or number, which another link may have filled.
    let (additions, hidden) = loop {
        let additions = Additions::new(&said, &ledger.overrides, &ledger.sources, &ledger.links);
        let mut found = Vec::new();
        let hidden = assign(&mut table.rows, origins.stored, &known, &additions, &mut found);
        let withdrawn = links::withdraw(&mut ledger.links, &table.rows, &said, time, findings);
        for &(at, record) in &withdrawn {
            known[at].withdrawn = Some(record);
        }
        if withdrawn.is_empty()
            && !links::extend(
                &mut ledger.links,
                &ledger.sources,
                &table.rows,
                &said,
                origins.driver,
                origins.fresh.take(),
                time,
            )
        {
            findings.append(&mut found);
            break (additions, hidden);
        }
    };

    attributes::record(
        &mut ledger.attributes,
        &known,
        &said,
        &additions,
        &ledger.sources,
        &dating.sparing_first_instants(&ledger.employees),
    );
    let lost_logins = known
        .iter()
        .zip(&table.rows)
        .filter(|(known, row)| known.withdrawn.is_some() && row.github_id.is_none());
    let disputed = lost_logins.filter_map(|(known, _)| known.stored?.github_id.clone()).collect();
    let overridden =
        references::apply_overrides(draft, ledger::open(&ledger.overrides).map(|(_, each)| each));
    paths::rebuild(draft, &overridden, findings);
    Settled { hidden, disputed }
}

fn assign<'a>(
    rows: &mut [Employee],
    stored: &[Employee],
    known: &[Known<'a>],
    additions: &Additions<'a>,
    findings: &mut Vec<Finding>,
) -> HashMap<EmployeeId, Hidden> {
    let mut hidden = HashMap::<_, Hidden>::new();
    for key in Key::BOTH {
        let offers: Vec<_> = known.iter().map(|known| known.offers(key, additions)).collect();
        for (at, offer) in keys::assign(key, rows, stored, &offers, findings) {
            let hidden = hidden.entry(rows[at].id).or_default();
            let cell =
                if key == Key::Email { &mut hidden.shared_email } else { &mut hidden.shared_github_id };
            *cell = Some(offer.value.to_owned());
        }
    }
    for (row, known) in rows.iter_mut().zip(known) {
        let number = known.employee_no(additions);
        if row.employee_no.as_deref() != number {
            row.employee_no = number.map(str::to_owned);
        }
        if let Some(login) = known.remembered_login(row, additions) {
            hidden.entry(row.id).or_default().entered_github_id = Some(login.to_owned());
        }
    }
    hidden
}
