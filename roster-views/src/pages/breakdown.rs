//! What a cost is made of.

use std::collections::HashMap;

use askama::Template;
use roster_core::costs::{CostError, CostRow, Figure, Months};
use roster_core::{GroupId, printable};

use super::address::{Address, View};
use super::facet::{Facet, Narrowing, Part};
use super::focus::Focus;
use super::heading::Link;
use super::words;

/// What tells one row from another, whatever it was called in each month.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Subject {
    Id(i64),
    Text(String),
    Part(Part),
}

/// One row, summed over some months.
#[derive(Clone)]
pub(super) struct Share {
    pub(super) subject: Subject,
    /// Its latest name or path.
    pub(super) key: String,
    pub(super) amount: Figure,
}

impl Share {
    /// What is prepaid is set apart from what has no owner.
    fn of(row: CostRow) -> Vec<Self> {
        let part =
            |part: Part, amount| Self { subject: Subject::Part(part), key: part.name().to_owned(), amount };
        match row.key {
            Some(key) => {
                let name = row.keys.into_iter().flatten().rfind(|key| !key.is_empty()).unwrap_or_default();
                vec![Self {
                    subject: row.id.map_or(Subject::Text(key), Subject::Id),
                    key: name,
                    amount: row.amount,
                }]
            }
            None => vec![part(Part::Unowned, &row.amount - &row.prepaid), part(Part::Prepaid, row.prepaid)],
        }
    }

    /// Whether it is the row of whatever lacks the facet.
    pub(super) fn is_blank(&self) -> bool {
        matches!(&self.subject, Subject::Text(text) if text.is_empty())
    }
}

/// Shares of several months, added up.
#[derive(Default)]
pub(super) struct Sums(HashMap<Subject, (String, Figure)>);

impl Sums {
    pub(super) fn add(&mut self, later: impl IntoIterator<Item = Share>) {
        for Share { subject, key, amount } in later {
            let sum = self.0.entry(subject).or_default();
            *sum = (key, &sum.1 + &amount);
        }
    }

    /// The costliest first.
    pub(super) fn shares(self) -> Vec<Share> {
        costliest_first(self.0.into_iter().map(|(subject, (key, amount))| Share { subject, key, amount }))
    }
}

fn costliest_first(shares: impl Iterator<Item = Share>) -> Vec<Share> {
    let mut shares: Vec<_> = shares.filter(|share| !share.amount.is_zero()).collect();
    shares.sort_by(|one, other| {
        (&other.amount, &one.key, &one.subject).cmp(&(&one.amount, &other.key, &other.subject))
    });
    shares
}

/// Some rows of one facet.
#[derive(Template)]
#[template(path = "pages/breakdown.html")]
pub(super) struct Breakdown {
    pub(super) facet: Facet,
    pub(super) months: String,
    /// The heading of a further column.
    pub(super) earlier: Option<String>,
    pub(super) rows: Vec<Row>,
    /// What the rows come to, or the rest of them.
    pub(super) foot: Option<(Link, String)>,
}

pub(super) struct Row {
    name: String,
    href: String,
    /// Whether the name is roster's own word, and not something's name.
    is_remark: bool,
    amount: String,
    share: String,
    /// From 0 to 100.
    bar: f64,
    pub(super) earlier: Option<Link>,
}

impl Focus<'_> {
    /// The rows of `facet` at `address`, the costliest first. Only one month's are in memory at a time.
    pub(super) async fn shares(
        &self,
        months: Months,
        facet: Facet,
        address: &Address,
    ) -> Result<Vec<Share>, CostError> {
        let of = async |month| {
            Ok::<_, CostError>(self.rows(month, facet, address).await?.into_iter().flat_map(Share::of))
        };
        // One month's rows are distinct and nearly in order, but for an account that was given another name.
        if months.first == months.last && facet != Facet::Account {
            return Ok(costliest_first(of(months.last).await?));
        }
        let mut sums = Sums::default();
        for month in months.iter() {
            sums.add(of(month).await?);
        }
        Ok(sums.shares())
    }

    /// The overview whose total is the row of `subject` at `address`.
    pub(super) fn closer(
        &self,
        address: &Address,
        facet: Facet,
        subject: &Subject,
        months: Months,
    ) -> String {
        let address = address.during(months);
        self.link(&match *subject {
            Subject::Id(id) if facet == Facet::Branch && self.is_whole_team(GroupId(id), months) => {
                Address { team: Some(GroupId(id)), ..address.to(View::Overview) }
            }
            Subject::Id(id) => address.narrowed(Narrowing::Row(facet, id.to_string())),
            Subject::Text(ref text) => address.narrowed(Narrowing::Row(facet, text.to_owned())),
            Subject::Part(part) => address.part(part),
        })
    }

    pub(super) fn label(&self, facet: Facet, share: &Share) -> String {
        match share.subject {
            _ if share.is_blank() => facet.blank().to_owned(),
            Subject::Id(id) if facet == Facet::Branch => {
                let (team, name) = (GroupId(id), self.team_name(GroupId(id)));
                if self.trunk() == Some(team) {
                    format!("{name} itself")
                } else if !self.visitor.scope.has_team(team, self.timeline()) {
                    format!("In {name}")
                } else if share.key.ends_with(&name) {
                    name
                } else {
                    printable(&share.key).into_owned()
                }
            }
            _ => printable(&share.key).into_owned(),
        }
    }

    /// `shown` are some of `all`, which are the rows at `address`.
    pub(super) fn breakdown(
        &self,
        address: &Address,
        facet: Facet,
        all: &[Share],
        shown: &[Share],
    ) -> Breakdown {
        // Credits would make the shares of the rest add up to more than the whole.
        let whole =
            all.iter().map(|share| &share.amount).filter(|it| it.is_positive()).sum::<Figure>().to_f64();
        let largest = all.first().map_or(0.0, |share| share.amount.to_f64());
        let row = |share: &Share| {
            let amount = Some(share.amount.to_f64()).filter(|&amount| amount > 0.0);
            Row {
                name: self.label(facet, share),
                href: self.closer(address, facet, &share.subject, self.months),
                is_remark: share.is_blank() || matches!(share.subject, Subject::Part(_)),
                amount: self.money().exact(&share.amount),
                share: amount.map(|amount| words::percent(amount / whole)).unwrap_or_default(),
                bar: amount.map_or(0.0, |amount| 100.0 * amount / largest),
                earlier: None,
            }
        };
        Breakdown {
            facet,
            months: words::months(self.months),
            earlier: None,
            rows: shown.iter().map(row).collect(),
            foot: None,
        }
    }

    /// All the rows of `facet` at `address`.
    pub(super) fn list_link(&self, address: &Address, facet: Facet) -> String {
        self.link(&Address { by: Some(facet), ..address.to(View::List) })
    }
}
