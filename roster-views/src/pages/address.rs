//! Every view has an address.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use roster_core::costs::{Months, find_team};
use roster_core::{GroupId, Timeline};
use strum::{EnumIter, IntoEnumIterator};

use super::facet::{Facet, Narrowing, Part};
use super::rendered::Unanswered;

/// Each has a filter to run on every line, and the pages' own links never need more.
const MOST_NARROWINGS: usize = 12;
const MOST_MONTHS: usize = 120;

/// One of the pages about cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum View {
    /// A cost, its trend, its budget and what it is made of.
    Overview,
    /// All the rows of one breakdown.
    List,
    /// Why it changed.
    Change,
    /// Every budget at or under a team.
    Budgets,
    /// What leavers left running.
    Leavers,
    /// The bills against their invoices, and the closed months.
    Bills,
    /// What has no owner, and rules that would give it one.
    Unowned,
}

impl View {
    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// From the site's root.
    pub fn path(self) -> &'static str {
        match self {
            Self::Overview => "costs",
            Self::List => "costs/list",
            Self::Change => "costs/change",
            Self::Budgets => "costs/budgets",
            Self::Leavers => "costs/leavers",
            Self::Bills => "costs/bills",
            Self::Unowned => "costs/unowned",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Address {
    pub(super) view: View,
    pub(super) team: Option<GroupId>,
    pub(super) months: Option<Months>,
    pub(super) currency: Option<String>,
    /// In the order in which they were taken.
    pub(super) narrowings: Vec<Narrowing>,
    pub(super) by: Option<Facet>,
    pub(super) page: NonZeroUsize,
    pub(super) is_csv: bool,
}

impl Address {
    pub(super) fn of(view: View) -> Self {
        let (narrowings, page) = (Vec::new(), NonZeroUsize::MIN);
        Self { view, team: None, months: None, currency: None, narrowings, by: None, page, is_csv: false }
    }

    /// A link may have gathered other parameters on its way round, so unknown ones are passed over.
    pub(super) fn parse(view: View, query: &str, timeline: &Timeline) -> Result<Self, Unanswered> {
        let mut address = Self::of(view);
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let bad = |problem: &str| Err(Unanswered::Parameter(name.to_string(), problem.to_owned()));
            match (&*name, name.parse()) {
                ("team", _) => address.team = Some(find_team(timeline, &value)?),
                ("month", _) => address.months = Some(read(&name, &value)?),
                ("currency", _) => address.currency = Some(value.to_string()),
                ("by", _) => address.by = Some(read(&name, &value)?),
                ("page", _) => address.page = read(&name, &value)?,
                ("format", _) => address.is_csv = value == "csv",
                ("part", _) => address.narrowings.push(Narrowing::Part(read(&name, &value)?)),
                (_, Ok(Facet::Branch | Facet::Person))
                    if !value.is_empty() && value.parse::<i64>().is_err() =>
                {
                    return bad("give a row's id");
                }
                (_, Ok(facet)) => address.narrowings.push(Narrowing::Row(facet, value.to_string())),
                (_, Err(_)) => {}
            }
            if address.narrowings.len() > MOST_NARROWINGS {
                return bad(&format!("the limit is {MOST_NARROWINGS} filters"));
            }
            if address.months.is_some_and(|months| months.iter().nth(MOST_MONTHS).is_some()) {
                return bad(&format!("the limit is {MOST_MONTHS} months"));
            }
        }
        Ok(address)
    }

    /// Another view of the same cost.
    pub(super) fn to(&self, view: View) -> Self {
        Self { view, by: None, page: NonZeroUsize::MIN, is_csv: false, ..self.clone() }
    }

    pub(super) fn during(&self, months: impl Into<Months>) -> Self {
        Self { months: Some(months.into()), page: NonZeroUsize::MIN, ..self.clone() }
    }

    pub(super) fn narrowed(&self, narrowing: Narrowing) -> Self {
        let mut next = self.to(View::Overview);
        if !next.narrowings.contains(&narrowing) {
            next.narrowings.push(narrowing);
        }
        next
    }

    pub(super) fn part(&self, part: Part) -> Self {
        self.narrowed(Narrowing::Part(part))
    }

    /// The key of the one row of `facet` that is kept.
    pub(super) fn row(&self, facet: Facet) -> Option<&str> {
        self.narrowings.iter().find_map(|narrowing| match narrowing {
            Narrowing::Row(of, key) if *of == facet => Some(key.as_str()),
            _ => None,
        })
    }

    /// From the site's root.
    pub(super) fn relative(&self) -> String {
        let months = self.months.map(|Months { first, last }| match first == last {
            true => last.to_string(),
            false => format!("{first}..{last}"),
        });
        let narrowings = self.narrowings.iter().map(|narrowing| match narrowing {
            Narrowing::Row(facet, key) => (facet.into(), Some(key.clone())),
            Narrowing::Part(part) => ("part", Some(<&str>::from(part).to_owned())),
        });
        let subject = [
            ("team", self.team.map(|id| format!("id:{id}"))),
            ("month", months),
            ("currency", self.currency.clone()),
        ];
        let form = [
            ("by", self.by.map(|facet| <&str>::from(facet).to_owned())),
            ("page", (self.page.get() > 1).then(|| self.page.to_string())),
            ("format", self.is_csv.then(|| "csv".to_owned())),
        ];
        let pairs = subject
            .into_iter()
            .chain(narrowings)
            .chain(form)
            .filter_map(|(name, value)| Some((name, value?)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        format!("{}{}{query}", self.view.path(), if query.is_empty() { "" } else { "?" })
    }
}

fn read<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, Unanswered> {
    value.parse().map_err(|error: T::Err| Unanswered::Parameter(name.to_owned(), error.to_string()))
}
