//! The steps from one month's cost to the next's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use strum::IntoEnumIterator;

use super::bridge::{Bridge, Reason, Step, StepPart};
use super::ending::Ending;
use super::question::{By, Filter};
use super::tally::{CostRow, tally};
use crate::costs::charge::{Amount, Field, Month};
use crate::costs::figure::Figure;
use crate::costs::payers::{Payer, Who};
use crate::costs::scope::Part;
use crate::costs::sheet::Sheet;

/// The parts that are given of each step.
const MOST_PARTS: usize = 10;

/// `months` are the sheets of the month before `month`, and its own.
pub(in crate::costs) fn explain(
    month: Month,
    months: [&[Sheet]; 2],
    ending: &Ending,
    part: Part<'_>,
) -> Vec<Bridge> {
    let mut currencies = BTreeMap::new();
    for (sheets, is_earlier) in months.into_iter().zip([true, false]) {
        let mut side = Side { currencies: &mut currencies, is_earlier, part };
        for sheet in sheets {
            side.add_total(sheet);
            match sheet.booked_in {
                Some(_) => side.add_adjustments(sheet),
                None => {
                    side.add_direct(sheet, ending);
                    side.add_shared_and_unowned(sheet);
                }
            }
        }
    }
    let bridge = |(currency, sums): (_, Sums)| {
        let reasons = Reason::iter().filter(|&reason| reason != Reason::Unowned || part.is_whole());
        let steps = reasons.map(|reason| sums.step(reason)).collect();
        Bridge { month, currency, before: sums.before, after: sums.after, days: ending.days, steps }
    };
    currencies.into_iter().map(bridge).collect()
}

/// Adds one of the two months to the steps. The earlier one counts against them.
struct Side<'a> {
    currencies: &'a mut BTreeMap<Option<String>, Sums>,
    is_earlier: bool,
    part: Part<'a>,
}

impl Side<'_> {
    fn add_total(&mut self, sheet: &Sheet) {
        for row in tally([sheet], &[], &[], self.part) {
            let sums = self.currencies.entry(row.currency).or_default();
            *if self.is_earlier { &mut sums.before } else { &mut sums.after } += &row.amount;
        }
    }

    fn add_adjustments(&mut self, sheet: &Sheet) {
        let adjusted = sheet.headings.iter().find_map(|heading| heading.month).map(|month| month.to_string());
        for row in tally([sheet], &[], &[], self.part) {
            self.add(
                &row.currency,
                Reason::Adjustments,
                None,
                adjusted.as_deref().unwrap_or_default(),
                &row.amount,
            );
        }
    }

    fn add_shared_and_unowned(&mut self, sheet: &Sheet) {
        for CostRow { currency, key, amount, .. } in tally([sheet], &[By::Rule], &[Filter::Shared], self.part)
        {
            self.add(&currency, Reason::Shared, None, &key.unwrap_or_default(), &amount);
        }
        let unowned = tally([sheet], &[By::Field(Field::Service)], &[Filter::unowned()], self.part);
        for CostRow { currency, key, amount, prepaid, .. } in unowned {
            self.add(&currency, Reason::Unowned, None, &key.unwrap_or_default(), &(&amount - &prepaid));
            self.add(&currency, Reason::Unowned, None, "Prepaid", &prepaid);
        }
    }

    fn add_direct(&mut self, sheet: &Sheet, ending: &Ending) {
        let [earlier, later] = ending.days.map(i64::from);
        let stretch = Figure::from(later - earlier).share_of(&earlier.into());
        for ((heading, reason, behind), amount) in direct(sheet, ending, self.part, self.is_earlier) {
            let heading = sheet.heading(heading);
            let (who, key) = match behind {
                Behind::Payer(who @ Who::Person(person)) => (Some(who), sheet.name(person)),
                Behind::Payer(who @ Who::Team(team)) => (Some(who), sheet.path(heading.month, team)),
                Behind::Service(service) => (None, service),
            };
            // Usage is measured against the earlier cost as it would be in the later month's days.
            let amount = match (reason, heading.convert(amount)) {
                (Reason::Days, amount) => -&(&amount * &stretch),
                (Reason::Usage, amount) if self.is_earlier => &amount + &(&amount * &stretch),
                (_, amount) => amount,
            };
            self.add(&heading.currency(), reason, who, key, &amount);
        }
    }

    fn add(
        &mut self,
        currency: &Option<String>,
        reason: Reason,
        who: Option<Who>,
        key: &str,
        amount: &Figure,
    ) {
        let subject = who.map_or_else(|| Subject::Text(key.to_owned()), Subject::Payer);
        let (name, sum) =
            self.currencies.entry(currency.clone()).or_default().parts.entry((reason, subject)).or_default();
        key.clone_into(name);
        *sum = if self.is_earlier { &*sum - amount } else { &*sum + amount };
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Behind<'a> {
    Payer(Who),
    Service(&'a str),
}

/// One month's direct cost, by the reasons that it counts under.
fn direct<'a>(
    sheet: &'a Sheet,
    ending: &Ending,
    part: Part<'_>,
    is_earlier: bool,
) -> HashMap<(u32, Reason, Behind<'a>), Amount> {
    let classify = |payer: &Payer| payer.who().map(|who| (who, ending.reason(who, part), part.has(payer)));
    let payers: Vec<_> = sheet.payers.iter().map(classify).collect();
    let mut sums = HashMap::<_, Amount>::default();
    for (line, payer) in sheet.direct() {
        let Some((who, reason, was_inside)) = payers[payer as usize] else { continue };
        let mut add =
            |reason, behind, amount| *sums.entry((line.heading, reason, behind)).or_default() += amount;
        if reason == Reason::MovedIn {
            add(Reason::Usage, Behind::Service(sheet.item(line).get(&Field::Service)), line.amount);
            if is_earlier {
                add(Reason::Days, Behind::Payer(who), line.amount);
            }
            // What the group was charged, less their whole cost, is what was charged elsewhere with its sign turned.
            if !was_inside {
                add(reason, Behind::Payer(who), -line.amount);
            }
        } else if was_inside {
            add(reason, Behind::Payer(who), line.amount);
        }
    }
    sums
}

/// The steps' parts in one currency. A payer's name is the one that they had last.
#[derive(Default)]
struct Sums {
    before: Figure,
    after: Figure,
    parts: HashMap<(Reason, Subject), (String, Figure)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Payer(Who),
    Text(String),
}

impl Sums {
    fn step(&self, reason: Reason) -> Step {
        let own = self.parts.iter().filter(|((of, _), (_, amount))| *of == reason && !amount.is_zero());
        let who = |subject: &Subject| if let Subject::Payer(who) = subject { Some(*who) } else { None };
        let mut parts: Vec<_> =
            own.map(|((_, subject), (key, amount))| (key, who(subject), amount)).collect();
        parts.sort_by_cached_key(|&(key, who, amount)| (Reverse(amount.abs()), key, who));
        let part = |&(key, who, amount): &(&String, _, &Figure)| StepPart {
            key: key.clone(),
            who,
            amount: amount.clone(),
        };
        Step {
            reason,
            amount: parts.iter().map(|&(_, _, amount)| amount).sum(),
            parts: parts.iter().take(MOST_PARTS).map(part).collect(),
        }
    }
}
