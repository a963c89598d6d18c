//! Payers, from what is known already or else from the timeline.

use chrono::NaiveDate;
use foldhash::HashMap;

use super::findings::{Findings, Subject};
use super::organisation::Organisation;
use super::payer::{Detail, Payer, PayerId};
use crate::costs::charge::Month;
use crate::costs::days::Days;
use crate::{GroupId, Timeline};

/// Asks the timeline about each subject once for each run of days.
#[derive(Debug)]
pub(in crate::costs) struct Lookup<'t> {
    organisation: Organisation<'t>,
    payers: Vec<Payer>,
    places: HashMap<Payer, PayerId>,
    findings: Findings,
}

impl<'t> Lookup<'t> {
    pub(in crate::costs) fn new(timeline: &'t Timeline, detail: Detail) -> Self {
        Self::resume(timeline, detail, Vec::new(), Findings::default())
    }

    /// What was found before stands, and `payers` keep their places.
    pub(in crate::costs) fn resume(
        timeline: &'t Timeline,
        detail: Detail,
        payers: Vec<Payer>,
        findings: Findings,
    ) -> Self {
        let known = (0..).zip(&payers).map(|(place, payer)| (payer.clone(), place)).collect();
        Self { organisation: Organisation::new(timeline, detail), places: known, payers, findings }
    }

    pub(in crate::costs) fn timeline(&self) -> &'t Timeline {
        self.organisation.timeline
    }

    pub(in crate::costs) fn payer(&self, id: PayerId) -> &Payer {
        &self.payers[id as usize]
    }

    /// The payer of `subject` on `day`. Narrows `days` to some on which it is the same.
    pub(in crate::costs) fn find(
        &mut self,
        subject: Subject,
        day: NaiveDate,
        days: &mut Days,
    ) -> Option<PayerId> {
        let known = self.findings.payers.get(&subject).map_or(&[][..], Vec::as_slice);
        if let Some(&(held, payer)) = known.iter().find(|(held, _)| held.contains(day)) {
            days.narrow_to(held);
            return payer;
        }
        let mut held = Days::ALL;
        for (other, _) in known {
            [Some(other.first), other.last.succ_opt()]
                .into_iter()
                .flatten()
                .for_each(|change| held.cut(day, change));
        }
        let payer = self.organisation.payer(&subject, day, &mut held).map(|payer| {
            *self.places.entry(payer).or_insert_with_key(|payer| {
                self.payers.push(payer.clone());
                self.payers.len() as PayerId - 1
            })
        });
        self.findings.payers.entry(subject).or_default().push((held, payer));
        days.narrow_to(held);
        payer
    }

    /// The payer of `subject` on `day` alone.
    pub(in crate::costs) fn on(&mut self, subject: Subject, day: NaiveDate) -> Option<PayerId> {
        self.find(subject, day, &mut { Days::ALL })
    }

    /// The days that each team's people were employed in it during `days`, which stand for `month`.
    pub(in crate::costs) fn staff_days(&mut self, month: Option<Month>, days: Days) -> Vec<(GroupId, i64)> {
        let counted = self.findings.staff_days.entry(month);
        counted.or_insert_with(|| self.organisation.staff_days(days.first, days.last)).clone()
    }

    /// Finds every subject that has been met, and `more`, for each day of `month`, since a later issue of a
    /// bill may have them on other days.
    pub(in crate::costs) fn complete(&mut self, month: Month, more: impl Iterator<Item = Subject>) {
        for subject in Vec::from_iter(self.findings.payers.keys().cloned().chain(more)) {
            let mut next = Some(month.first_day());
            while let Some(day) = next.filter(|&day| day <= month.last_day()) {
                let mut days = Days::ALL;
                self.find(subject.clone(), day, &mut days);
                next = days.last.succ_opt();
            }
        }
    }

    pub(in crate::costs) fn finish(self) -> (Vec<Payer>, Findings) {
        (self.payers, self.findings)
    }
}
