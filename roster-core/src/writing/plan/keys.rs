//! Deciding who holds each e-mail and login.

use super::offers::{Offer, Offers};
use crate::model::field::Key;
use crate::model::{ByKey, Row, Who, list};
use crate::{Employee, Finding, FindingKind, printable};

/// An offer, and the position of the row that it is for.
type Claim<'a> = (usize, Offer<'a>);

/// Gives each key to the row with the best claim, and to nobody if several are equally good.
///
/// Returns the claims that were withheld for that reason.
pub(super) fn assign<'a>(
    key: Key,
    rows: &mut [Employee],
    stored: &[Employee],
    offers: &[Offers<'a>],
    findings: &mut Vec<Finding>,
) -> Vec<Claim<'a>> {
    let offered =
        || offers.iter().enumerate().flat_map(|(at, offers)| offers.iter().map(move |offer| (at, offer)));
    let claims = best_claims(offers);

    findings.extend(claims.shared().map(|sharers| shared(key, sharers, rows)));
    let rivals = |at, value| {
        Some(claims.get(value))
            .filter(|claims| !claims.is_empty() && claims.iter().all(|claim| claim.0 != at))
    };
    for (at, held) in stored.iter().enumerate().filter_map(|(at, row)| Some((at, key.of(row)?))) {
        findings.extend(rivals(at, held).map(|takers| handover(key, held, rows[at].who(), takers, rows)));
    }
    for (at, Offer { value, .. }) in offered().filter(|(_, offer)| offer.is_added) {
        findings
            .extend(rivals(at, value).map(|holders| outranked(key, value, rows[at].who(), holders, rows)));
    }

    for (at, (row, offers)) in rows.iter_mut().zip(offers).enumerate() {
        let won = offers
            .iter()
            .map(|offer| offer.value)
            .find(|value| matches!(claims.get(value), [(only, _)] if *only == at));
        if key.of(row) != won {
            *key.cell(row) = won.map(str::to_owned);
        }
    }
    claims.shared().flatten().copied().collect()
}

/// The best claims to each key. Whoever gets their first choice does not stand in the way with their second.
fn best_claims<'a>(offers: &[Offers<'a>]) -> ByKey<'a, Claim<'a>> {
    let mut choices: Vec<_> = offers.iter().map(|offers| offers.iter().count()).collect();
    loop {
        let offered = offers.iter().zip(&choices).enumerate().flat_map(|(at, (offers, &choices))| {
            offers.iter().take(choices).map(move |offer| (Some(offer.value), (at, offer)))
        });
        let mut claims = ByKey::new(offered);
        claims.keep_least(|(_, offer)| offer.rank);

        let has_first_choice = |&at: &usize| {
            offers[at]
                .iter()
                .next()
                .is_some_and(|first| matches!(claims.get(first.value), [(only, _)] if *only == at))
        };
        let content: Vec<_> =
            (0..offers.len()).filter(|&at| choices[at] > 1).filter(has_first_choice).collect();
        if content.is_empty() {
            return claims;
        }
        content.into_iter().for_each(|at| choices[at] = 1);
    }
}

fn claimants<'a>(claims: &[Claim<'_>], rows: &'a [Employee]) -> Vec<Who<'a>> {
    let mut claimants: Vec<_> = claims.iter().map(|&(at, _)| rows[at].who()).collect();
    claimants.sort_unstable_by_key(|who| who.id);
    claimants
}

fn shared(key: Key, claims: &[Claim<'_>], rows: &[Employee]) -> Finding {
    let first = claims.iter().min_by_key(|&&(at, _)| &rows[at].lark_id);
    let value = printable(first.map_or("", |(_, offer)| offer.value));
    let sharers = claimants(claims, rows);
    let names = list(&sharers, Who::MOST_NAMED);
    let aside =
        if claims.iter().any(|(_, offer)| offer.is_added) { " through an override or a fill" } else { "" };
    let message = format!("The {key} {value} is shared by {names}{aside}, so none of them has it");
    Finding::about(FindingKind::SharedKey, &sharers, message)
}

fn handover(key: Key, value: &str, holder: Who<'_>, claims: &[Claim<'_>], rows: &[Employee]) -> Finding {
    let concerned = [vec![holder], claimants(claims, rows)].concat();
    let (value, names) = (printable(value), list(&concerned[1..], Who::MOST_NAMED));
    let message = match claims {
        [_] => format!(
            "The {key} {value} passes from {holder} to {names}, as do past costs in a join without dates"
        ),
        _ => format!("{holder} gives up the {key} {value}, which is now shared by {names}"),
    };
    Finding::about(FindingKind::KeyHandover, &concerned, message)
}

fn outranked(key: Key, value: &str, loser: Who<'_>, claims: &[Claim<'_>], rows: &[Employee]) -> Finding {
    let concerned = [vec![loser], claimants(claims, rows)].concat();
    let (value, names) = (printable(value), list(&concerned[1..], Who::MOST_NAMED));
    let message = format!(
        "{loser} does not get the {key} {value} from an override or a fill, since it belongs to {names}"
    );
    Finding::about(FindingKind::OutrankedKey, &concerned, message)
}
