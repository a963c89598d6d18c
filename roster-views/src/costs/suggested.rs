//! Suggested rules, as text to paste.

use roster_core::costs::{Evidence, Suggestion};
use roster_core::{Timeline, printable};

use super::money::{in_currency, percent};

/// Each rule under a comment that gives its evidence.
pub fn suggested_rules(suggestions: &[Suggestion], timeline: &Timeline) -> String {
    let written = suggestions.iter().map(|suggestion| {
        let takes = suggestion.takes.iter().map(|(currency, amount)| in_currency(amount, Some(currency)));
        let comment =
            format!("Takes {}. {}", Vec::from_iter(takes).join(" and "), evidence(&suggestion.evidence));
        format!("\n# {}\n{}", printable(&comment), suggestion.rule.to_toml(timeline))
    });
    written.collect()
}

pub(crate) fn evidence(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Tag { field, names_teams, known, values } => {
            format!(
                "The values of {field} are {}: {known} of {values}.",
                if *names_teams { "teams" } else { "people" }
            )
        }
        Evidence::Account { account, share } => {
            format!("This team has {} of the owned cost in account {account}.", percent(*share))
        }
        Evidence::Overhead => "It follows the teams that use each account.".to_owned(),
        Evidence::CompanyOverhead => {
            "Its account has no team's cost, so it follows the whole company's.".to_owned()
        }
        Evidence::SharedAccounts => {
            "Several teams use each of these, so the rest follows their cost there.".to_owned()
        }
    }
}
