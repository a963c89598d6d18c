//! Rules that would give the costliest unowned cost an owner, each with its evidence.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::costs::charge::{Amount, Field, Item};
use crate::costs::figure::Figure;
use crate::costs::payers::{Detail, Lookup, Subject};
use crate::costs::rules::{Condition, Gives, Rule, Split};
use crate::costs::sheet::{Line, Sheet, To};
use crate::{GroupId, Timeline};

/// One team's part of an account's owned cost, from which the account counts as theirs.
const NEARLY_ALL: f64 = 0.9;
/// The owned part of an account, below which it says nothing about the rest.
const LEAST_EVIDENCE: f64 = 0.05;
/// The most accounts that get a rule of their own.
const MOST_ACCOUNTS: usize = 50;
const SUPPORT: &str = "*support*";

/// A rule to add after the present ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The rule.
    pub rule: Rule,
    /// Why it is likely to be right.
    pub evidence: Evidence,
    /// The unowned cost that it would take, without credits, in each currency.
    pub takes: BTreeMap<String, Figure>,
}

/// Why a rule is suggested.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// Most values of a tag are people, or teams.
    Tag {
        /// The tag.
        field: Field,
        /// Whether they are teams.
        names_teams: bool,
        /// How many of its values on unowned cost are.
        known: usize,
        /// How many it has there.
        values: usize,
    },
    /// The owned cost of an account is nearly all one team's.
    Account {
        /// The account's id.
        account: String,
        /// That team's share of it, from 0 to 1.
        share: f64,
    },
    /// Tax or support, in accounts that have direct cost to follow.
    Overhead,
    /// The same, in accounts that have none.
    CompanyOverhead,
    /// Several teams have cost in each of these accounts.
    SharedAccounts,
}

/// A charge of some month, with its team once it has one.
struct Cost<'a> {
    sheet: &'a Sheet,
    line: &'a Line,
    item: &'a Item,
    /// Only proportions are taken of it, and within one account, which has one currency.
    size: f64,
    is_owned: bool,
    team: Option<GroupId>,
}

/// In the order in which they are to be added. Each takes only what those before it leave.
pub(in crate::costs) fn suggest(sheets: &[&Sheet], timeline: &Timeline) -> Vec<Suggestion> {
    let mut costs = Vec::new();
    for &sheet in sheets.iter().filter(|sheet| sheet.booked_in.is_none()) {
        for line in sheet.lines.iter().filter(|line| line.amount > Amount::ZERO) {
            let team = match line.to {
                To::Payer { payer, .. } => sheet.payer(payer).team(),
                To::Nobody => None,
                To::Pool(_) | To::Prepaid => continue,
            };
            let (item, size) = (sheet.item(line), line.amount.to_f64());
            costs.push(Cost { sheet, line, item, size, is_owned: line.to != To::Nobody, team });
        }
    }
    let mut suggestions = by_tags(&mut costs, &mut Lookup::new(timeline, Detail::Teams));
    let accounts = Account::all(&costs);
    suggestions.extend(overheads(&mut costs, &accounts));
    suggestions.extend(by_accounts(&mut costs, &accounts));
    suggestions
}

fn by_tags(costs: &mut [Cost<'_>], lookup: &mut Lookup<'_>) -> Vec<Suggestion> {
    let mut tagged = BTreeMap::<_, Vec<_>>::new();
    for (at, cost) in costs.iter().enumerate().filter(|(_, cost)| !cost.is_owned) {
        cost.item.tags().for_each(|(key, value)| tagged.entry(key).or_default().push((at, value)));
    }
    let mut candidates = Vec::new();
    for (key, uses) in &tagged {
        for names_teams in [false, true] {
            let subject = if names_teams { Subject::TeamLabel } else { Subject::Label };
            let mut find =
                |at: usize, value: &str| lookup.on(subject(value.to_owned()), costs[at].line.last_day);
            let found: Vec<_> =
                uses.iter().filter_map(|&(at, value)| Some((at, value, find(at, value)?))).collect();
            let known = BTreeSet::from_iter(found.iter().map(|&(_, value, _)| value)).len();
            let values = BTreeSet::from_iter(uses.iter().map(|&(_, value)| value)).len();
            // One value in several is chance, as when `dev` is an environment and somebody's login.
            if 2 * known > values {
                let size: f64 = found.iter().map(|&(at, ..)| costs[at].size).sum();
                candidates.push((size, Field::tag(key), names_teams, known, values, found));
            }
        }
    }
    candidates.sort_by(|one, other| one.2.cmp(&other.2).then(other.0.total_cmp(&one.0)));

    let mut suggestions = Vec::new();
    for (_, field, names_teams, known, values, found) in candidates {
        let mut takes = BTreeMap::new();
        for (at, _, payer) in found {
            if !costs[at].is_owned {
                costs[at].team = lookup.payer(payer).team();
                costs[at].take(&mut takes);
            }
        }
        let gives = if names_teams { Gives::Team(field.clone()) } else { Gives::Owner(field.clone()) };
        let rule = Rule::named(&field.to_string().replacen("tag:", "Tag ", 1), Vec::new(), gives);
        let evidence = Evidence::Tag { field, names_teams, known, values };
        suggestions.extend((!takes.is_empty()).then_some(Suggestion { rule, evidence, takes }));
    }
    suggestions
}

#[derive(Default)]
struct Account<'a> {
    name: &'a str,
    teams: BTreeMap<GroupId, f64>,
    unowned: f64,
}

impl<'a> Account<'a> {
    /// Those that have any cost with a team.
    fn all(costs: &[Cost<'a>]) -> BTreeMap<&'a str, Self> {
        let mut accounts = BTreeMap::<_, Self>::new();
        for cost in costs {
            let account = accounts.entry(cost.account()).or_default();
            account.name = account.name.max(cost.item.fields().account_name);
            match cost.team {
                Some(team) => *account.teams.entry(team).or_default() += cost.size,
                None => account.unowned += cost.size,
            }
        }
        accounts.retain(|id, account| !id.is_empty() && !account.teams.is_empty());
        accounts
    }

    fn owned(&self) -> f64 {
        self.teams.values().sum()
    }

    fn main_team(&self) -> Option<(GroupId, f64)> {
        let (&team, size) = self.teams.iter().max_by(|one, other| one.1.total_cmp(other.1))?;
        Some((team, size / self.owned())).filter(|&(_, share)| share >= NEARLY_ALL)
    }
}

fn overheads(costs: &mut [Cost<'_>], accounts: &BTreeMap<&str, Account<'_>>) -> Vec<Suggestion> {
    let has_direct_cost = costs.iter().any(|cost| cost.team.is_some());
    let mut suggestions = Vec::new();
    for (name, field, value) in [("Tax", Field::Kind, "tax"), ("Support", Field::Service, SUPPORT)] {
        let when = Condition::new(field, vec![value.to_owned()]);
        let by_account = Rule::named(
            &format!("{name} by account"),
            vec![when.clone()],
            split_by_cost(vec![Field::Account]),
        );
        let is_followed = |cost: &Cost<'_>| when.fits(cost.item) && accounts.contains_key(cost.account());
        suggestions.extend(taking(costs, by_account, Evidence::Overhead, is_followed));
        let for_all = Rule::named(name, vec![when.clone()], split_by_cost(Vec::new()));
        suggestions.extend(taking(costs, for_all, Evidence::CompanyOverhead, |cost| {
            has_direct_cost && when.fits(cost.item)
        }));
    }
    suggestions
}

fn by_accounts(costs: &mut [Cost<'_>], accounts: &BTreeMap<&str, Account<'_>>) -> Vec<Suggestion> {
    let unowned = BTreeSet::from_iter(costs.iter().filter(|cost| !cost.is_owned).map(Cost::account));
    let is_telling =
        |account: &Account<'_>| account.owned() >= LEAST_EVIDENCE * (account.owned() + account.unowned);
    let mut accounts: Vec<_> =
        accounts.iter().filter(|(id, account)| unowned.contains(*id) && is_telling(account)).collect();
    accounts.sort_by_key(|(_, account)| Reverse(account.unowned as u64));

    let (mut suggestions, mut shared) = (Vec::new(), BTreeSet::new());
    for (&id, account) in accounts.into_iter().take(MOST_ACCOUNTS) {
        let Some((team, share)) = account.main_team() else {
            shared.insert(id);
            continue;
        };
        let name = format!("Account {}", if account.name.is_empty() { id } else { account.name });
        let rule =
            Rule::named(&name, vec![Condition::new(Field::Account, vec![id.to_owned()])], Gives::Group(team));
        let evidence = Evidence::Account { account: id.to_owned(), share };
        suggestions.extend(taking(costs, rule, evidence, |cost| cost.account() == id));
    }
    let when = Condition::new(Field::Account, shared.iter().map(|&id| id.to_owned()).collect());
    let rule = Rule::named("Shared accounts", vec![when], split_by_cost(vec![Field::Account]));
    suggestions.extend(taking(costs, rule, Evidence::SharedAccounts, |cost| shared.contains(cost.account())));
    suggestions
}

fn split_by_cost(per: Vec<Field>) -> Gives {
    Gives::Split(Split::Cost { among: Vec::new(), per })
}

/// Suggests `rule` if it `fits` any cost that is still unowned.
fn taking(
    costs: &mut [Cost<'_>],
    rule: Rule,
    evidence: Evidence,
    fits: impl Fn(&Cost<'_>) -> bool,
) -> Option<Suggestion> {
    let mut takes = BTreeMap::new();
    costs.iter_mut().filter(|cost| !cost.is_owned && fits(cost)).for_each(|cost| cost.take(&mut takes));
    (!takes.is_empty()).then_some(Suggestion { rule, evidence, takes })
}

impl<'a> Cost<'a> {
    fn account(&self) -> &'a str {
        self.item.get(&Field::Account)
    }

    fn take(&mut self, takes: &mut BTreeMap<String, Figure>) {
        let heading = self.sheet.heading(self.line.heading);
        *takes.entry(heading.currency.clone()).or_default() += &heading.convert(self.line.amount);
        self.is_owned = true;
    }
}
