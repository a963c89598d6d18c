//! The top of every page: what it is about, and the ways out of that.

use std::fmt::Display;

use askama::Template;
use roster_core::costs::{Month, Scope};

use super::address::{Address, View};
use super::facet::{Facet, Narrowing};
use super::focus::Focus;
use super::rendered::Rendered;
use super::words;
use crate::frame::{Content, Section, Site};

pub(super) struct Link {
    pub(super) text: String,
    pub(super) href: String,
}

#[derive(Template)]
#[template(path = "pages/page.html")]
struct Headed<'a> {
    title: &'a str,
    /// What kind of thing the title names.
    kind: Option<&'static str>,
    /// From the widest view down to the one above this.
    crumbs: Vec<Link>,
    stepper: Option<Stepper>,
    /// Each with whether it is in view.
    currencies: Vec<(Link, bool)>,
    chart: String,
    csv: String,
    body: &'a dyn Display,
}

struct Stepper {
    months: String,
    /// Such as `Closed`.
    state: Option<String>,
    earlier: Option<Link>,
    later: Option<Link>,
}

impl Focus<'_> {
    /// The page around `body`. One with a `title` of its own is a part of the overview, or is finance's.
    pub(super) fn page(&self, title: Option<&str>, body: &dyn Display) -> Rendered {
        let Self { address, .. } = self;
        let section = match address.view {
            View::Bills => Section::Bills,
            View::Unowned => Section::Unowned,
            _ => Section::Costs,
        };
        let mut crumbs = if section == Section::Costs { self.trail() } else { Vec::new() };
        let subject = crumbs.last().map(|link| link.text.clone());
        if title.is_none() {
            crumbs.pop();
        }
        let is_dated = !matches!(address.view, View::Budgets | View::Leavers);
        let in_currency = |code: &String| {
            let href = self.link(&Address { currency: Some(code.clone()), ..address.during(self.months) });
            (
                Link { text: if code.is_empty() { "None".into() } else { code.clone() }, href },
                code == self.money().0,
            )
        };
        let has_choice = is_dated
            && address.view != View::Bills
            && self.currencies.iter().any(|code| code != self.money().0);
        let headed = Headed {
            title: title.or(subject.as_deref()).unwrap_or_default(),
            kind: match address.narrowings.last() {
                Some(Narrowing::Row(facet, key)) if title.is_none() && !key.is_empty() => Some(facet.one()),
                _ => None,
            },
            crumbs,
            stepper: is_dated.then(|| self.stepper()),
            currencies: self.currencies.iter().filter(|_| has_choice).map(in_currency).collect(),
            chart: self.chart_link(),
            csv: self.link(&Address { is_csv: true, ..address.during(self.months) }),
            body,
        };
        let names = [title.map(str::to_owned), subject.clone(), is_dated.then(|| words::months(self.months))];
        framed(&Vec::from_iter(names.into_iter().flatten()).join(" · "), section, &headed, self.visitor.site)
    }

    /// What the cost in view is called.
    pub(super) fn subject(&self) -> String {
        self.trail().pop().map(|link| link.text).unwrap_or_default()
    }

    /// The overviews from the widest down to the one of this cost.
    fn trail(&self) -> Vec<Link> {
        let Self { address, visitor, .. } = self;
        let mut step = Address { team: None, narrowings: Vec::new(), ..address.to(View::Overview) };
        let widest = match visitor.scope {
            Scope::Everything => "Whole company",
            Scope::Only { groups, people } if groups.is_empty() && people.len() == 1 => "Your cost",
            Scope::Only { .. } => "Your teams and people",
        };
        let mut trail = vec![Link { text: widest.to_owned(), href: self.link(&step) }];
        let lineage = address.team.map(|team| self.timeline().lineage(team, None)).unwrap_or_default();
        for (team, _) in
            lineage.into_iter().filter(|(team, _)| visitor.scope.has_team(*team, self.timeline()))
        {
            step.team = Some(team);
            trail.push(Link { text: self.team_name(team), href: self.link(&step) });
        }
        for narrowing in &address.narrowings {
            step.narrowings.push(narrowing.clone());
            trail.push(Link { text: self.name_of(narrowing), href: self.link(&step) });
        }
        trail
    }

    fn stepper(&self) -> Stepper {
        let index = self.visitor.costs.index();
        let known = Vec::from_iter(index.month_entries().into_iter().map(|entry| entry.month));
        let link = |&month: &Month| Link {
            text: words::months(month.into()),
            href: self.link(&self.address.during(month)),
        };
        let last = self.months.last;
        let running = self.billed_until(last).map(|day| format!("Billed to {}", day.format("%-d %b")));
        Stepper {
            months: words::months(self.months),
            state: index.is_closed(last).then(|| "Closed".to_owned()).or(running),
            earlier: known.iter().rfind(|&&month| month < last).map(link),
            later: known.iter().find(|&&month| month > last).map(link),
        }
    }

    fn chart_link(&self) -> String {
        let person =
            self.address.row(Facet::Person).filter(|id| !id.is_empty()).map(|id| format!("#person={id}"));
        let team = self.address.team.map(|id| format!("#group={id}"));
        format!("{}{}", self.visitor.site.root, person.or(team).unwrap_or_default())
    }
}

pub(super) fn framed(title: &str, section: Section, body: &dyn Display, site: &Site) -> Rendered {
    let style = concat!(
        include_str!("styles/page.css"),
        include_str!("styles/tables.css"),
        include_str!("styles/charts.css")
    );
    Rendered::Page(Content { title, section: Some(section), style, script: None, body }.framed(Some(site)))
}
