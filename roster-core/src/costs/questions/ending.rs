//! Where each payer stood at a month's end, which decides the step that they count under.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::bridge::Reason;
use crate::Timeline;
use crate::costs::charge::Month;
use crate::costs::days::end_of;
use crate::costs::payers::{Payer, Who};
use crate::costs::scope::Part;
use crate::costs::sheet::Sheet;

/// Where the payers of a month and of the one before stood at its end. A closed month stores it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::costs) struct Ending {
    pub(super) days: [u32; 2],
    /// With whether they joined the company in either month.
    payers: HashMap<Who, (Payer, bool)>,
}

impl Ending {
    /// `sheets` are those of both months, and `days` those of `month` that count.
    pub(in crate::costs) fn of(month: Month, days: u32, sheets: &[&Sheet], timeline: &Timeline) -> Self {
        let (start, end) = (end_of(month.previous().previous().last_day()), end_of(month.last_day()));
        let lineage = |group| timeline.lineage(group, Some(end)).into_iter().map(|(id, _)| id).collect();
        let stand = |who| match who {
            Who::Team(team) => (Payer { lineage: lineage(team), ..Payer::default() }, false),
            Who::Person(person) => {
                let person = timeline.merged_into(person);
                let group = timeline.place(person, Some(end)).and_then(|place| place.group);
                let has_left = timeline.left_at(person, Some(end)).is_some();
                let payer = Payer {
                    person: Some(person),
                    has_left,
                    lineage: group.map(lineage).unwrap_or_default(),
                    ..Payer::default()
                };
                (payer, timeline.joined_after(person, start))
            }
        };
        let payers = sheets.iter().flat_map(|sheet| &sheet.payers).filter_map(Payer::who);
        Self { days: [month.previous().days(), days], payers: payers.map(|who| (who, stand(who))).collect() }
    }

    pub(super) fn reason(&self, who: Who, part: Part<'_>) -> Reason {
        match self.payers.get(&who) {
            Some((payer, _)) if payer.has_left => Reason::Left,
            Some((payer, true)) if part.has(payer) => Reason::Joined,
            Some((payer, false)) if part.has(payer) => Reason::MovedIn,
            _ => Reason::MovedOut,
        }
    }
}
