//! The steps from one month's cost to the next's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::question::{By, Filter};
use super::tally::{CostRow, tally};
use crate::Timeline;
use crate::costs::charge::{Amount, Field, Month};
use crate::costs::days::end_of;
use crate::costs::figure::Figure;
use crate::costs::payers::{Payer, Who};
use crate::costs::scope::Part;
use crate::costs::sheet::Sheet;

/// The parts that are given of each step.
const MOST_PARTS: usize = 10;

/// Why the cost in one currency changed. `before` and the steps add up to `after` exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Bridge {
    /// The later of the two months.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub month: Month,
    /// `None` if the bills name none.
    pub currency: Option<String>,
    /// The cost of the month before.
    pub before: Figure,
    /// The cost of `month`.
    pub after: Figure,
    /// The days of the two months. A running month has those billed so far.
    pub days: [u32; 2],
    /// One for each reason, in their order.
    pub steps: Vec<Step>,
}

/// One reason's part of the change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The reason.
    pub reason: Reason,
    /// What it added, or took away.
    pub amount: Figure,
    /// The ten largest of what it is made of, the largest first.
    pub parts: Vec<StepPart>,
}

/// A person, team, service, rule or month behind a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StepPart {
    /// Its name.
    pub key: String,
    /// The person or the team, if it is one.
    #[serde(skip)]
    pub who: Option<Who>,
    /// Its part of the step.
    pub amount: Figure,
}

/// A payer is a person, or a team for what it owns itself. Each counts under the first of the first four
/// reasons that fits them at the end of the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, EnumIter)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The change in what the group was charged for people who have left.
    Left,
    /// Likewise for payers who are outside the group.
    MovedOut,
    /// Likewise for people who joined the company in either month.
    Joined,
    /// Likewise for the rest, less the change in their whole cost wherever it was charged.
    MovedIn,
    /// What the length of the month did to the whole cost of those.
    Days,
    /// The rest of the change in their whole cost. Its parts are services.
    Usage,
    /// The change in what splits shared out. Its parts are rules.
    Shared,
    /// The change in adjustments. Its parts are the months that they adjust.
    Adjustments,
    /// The change in what has no owner, for the whole company only. Its parts are services.
    Unowned,
}

/// Where the payers of a month and of the one before stood at its end. A closed month stores it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::costs) struct Ending {
    days: [u32; 2],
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

    fn reason(&self, who: Who, part: Part<'_>) -> Reason {
        match self.payers.get(&who) {
            Some((payer, _)) if payer.has_left => Reason::Left,
            Some((payer, _)) if !part.has(payer) => Reason::MovedOut,
            Some((_, true)) => Reason::Joined,
            Some(_) => Reason::MovedIn,
            None => Reason::MovedOut,
        }
    }
}

/// The steps' parts in one currency. A payer's name is the one that they had last.
#[derive(Default)]
struct Sums {
    totals: [Figure; 2],
    parts: HashMap<(Reason, Subject), (String, Figure)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Payer(Who),
    Text(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Behind<'a> {
    Payer(Who),
    Service(&'a str),
}

/// `months` are the sheets of the month before `month`, and its own.
pub(in crate::costs) fn explain(
    month: Month,
    months: [&[Sheet]; 2],
    ending: &Ending,
    part: Part<'_>,
) -> Vec<Bridge> {
    let mut currencies = BTreeMap::<Option<String>, Sums>::new();
    let [earlier, later] = ending.days.map(i64::from);
    let stretch = Figure::from(later - earlier).share_of(&earlier.into());

    for (at, sheets) in months.into_iter().enumerate() {
        let signed = |figure: &Figure| if at == 0 { -figure } else { figure.clone() };
        for row in tally(sheets, &[], &[], part) {
            currencies.entry(row.currency).or_default().totals[at] = row.amount;
        }
        let mut add_rows = |reason, rows: Vec<CostRow>, key: &dyn Fn(&CostRow) -> Vec<(String, Figure)>| {
            for row in rows {
                for (key, amount) in key(&row) {
                    currencies.entry(row.currency.clone()).or_default().add(
                        reason,
                        None,
                        &key,
                        &signed(&amount),
                    );
                }
            }
        };
        let whole = |row: &CostRow| vec![(row.key.clone().unwrap_or_default(), row.amount.clone())];
        add_rows(Reason::Shared, tally(sheets, &[By::Rule], &[Filter::Billed, Filter::Shared], part), &whole);
        add_rows(
            Reason::Unowned,
            tally(sheets, &[By::Field(Field::Service)], &[Filter::Billed, Filter::unowned()], part),
            &|row| {
                vec![
                    (row.key.clone().unwrap_or_default(), &row.amount - &row.prepaid),
                    ("Prepaid".to_owned(), row.prepaid.clone()),
                ]
            },
        );
        for sheet in sheets.iter().filter(|sheet| sheet.booked_in.is_some()) {
            let adjusted =
                sheet.headings.iter().find_map(|heading| heading.month).map(|month| month.to_string());
            let of_month = |row: &CostRow| vec![(adjusted.clone().unwrap_or_default(), row.amount.clone())];
            add_rows(Reason::Adjustments, tally([sheet], &[], &[], part), &of_month);
        }

        for sheet in sheets.iter().filter(|sheet| sheet.booked_in.is_none()) {
            for ((heading, reason, behind), amount) in direct(sheet, ending, part, at == 0) {
                let heading = sheet.heading(heading);
                let sums = currencies
                    .entry(Some(heading.currency.clone()).filter(|code| !code.is_empty()))
                    .or_default();
                let (who, key) = match behind {
                    Behind::Payer(who @ Who::Person(person)) => (Some(who), sheet.name(person)),
                    Behind::Payer(who @ Who::Team(team)) => (Some(who), sheet.path(heading.month, team)),
                    Behind::Service(service) => (None, service),
                };
                let amount = heading.convert(amount);
                match reason {
                    Reason::Days => sums.add(reason, who, key, &(&amount * &stretch)),
                    Reason::Usage if at == 0 => {
                        sums.add(reason, who, key, &-&(&amount + &(&amount * &stretch)))
                    }
                    _ => sums.add(reason, who, key, &signed(&amount)),
                }
            }
        }
    }
    let bridge = |(currency, sums): (_, Sums)| {
        let reasons = Reason::iter().filter(|&reason| reason != Reason::Unowned || part.is_whole());
        let steps = reasons.map(|reason| sums.step(reason)).collect();
        let [before, after] = sums.totals;
        Bridge { month, currency, before, after, days: ending.days, steps }
    };
    currencies.into_iter().map(bridge).collect()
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

impl Sums {
    fn add(&mut self, reason: Reason, who: Option<Who>, key: &str, amount: &Figure) {
        let subject = who.map_or_else(|| Subject::Text(key.to_owned()), Subject::Payer);
        let (name, sum) = self.parts.entry((reason, subject)).or_default();
        key.clone_into(name);
        *sum += amount;
    }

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
