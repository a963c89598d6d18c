//! Refusing a sync that looks more like a broken source than a changed company.

mod added;
mod baseline;
mod refusal;
mod zeros;

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;

use self::baseline::{Facts, Fate};
use self::refusal::EXAMPLES;
pub use self::refusal::{Reason, Refusal};
use crate::model::state::State;
use crate::model::{Row, Who, list};
use crate::writing::plan::{Proposal, Role};
use crate::{Loss, SyncOptions, printable};

/// So few losses are ordinary in a company of any size.
const ALWAYS_ALLOWED: usize = 5;

/// Unless they are of this many people, who are most of a small company.
const FEWEST_OF_A_MAJORITY: usize = 3;

/// Gives every reason to refuse `proposal`, if there is any. `advise` is the source's likely cause.
pub(crate) fn judge(
    proposal: &Proposal<'_>,
    state: &State,
    role: &Role,
    options: &SyncOptions,
    advise: &dyn Fn(Loss) -> Option<String>,
) -> Option<Refusal> {
    let cause = |loss| advise(loss).unwrap_or_else(|| refusal::general_cause(loss).to_owned());
    if proposal.employed() == 0 {
        return Some(Refusal::nobody(proposal.admitted.len(), cause(Loss::People)));
    }
    if options.force {
        return None;
    }

    let mut fates = baseline::fates(proposal, state, role);
    if let Some(memory) = options.guard_memory.filter(|_| role.drives() && !role.takes_over()) {
        let recently =
            TimeDelta::from_std(memory).ok().and_then(|memory| proposal.plan.now.checked_sub_signed(memory));
        // Whoever went before a forced sync, or in it, has been accepted as gone.
        let accepted = role.rules.forced_at.map(|forced_at| forced_at + TimeDelta::seconds(1));
        baseline::remember(&mut fates, proposal, state, recently.max(accepted).unwrap_or_default());
    }
    let losses = || departures(&fates, proposal, options.max_loss_percent, &cause);
    let mut reasons = Vec::from_iter(renumbering(proposal).or_else(losses));
    let stored: Vec<_> = state.people_of(role.source()).filter(|_| !role.takes_over()).collect();
    reasons.extend(zeros::changed(&stored, &proposal.admitted));
    let mut weigh = |loss, lost: Vec<Who<'_>>, had: usize| {
        if lost.len() > ALWAYS_ALLOWED
            && lost.len() * 2 > had
            && reasons.iter().all(|reason| reason.loss != loss)
        {
            reasons.push(Reason::new(loss, &lost, had, cause(loss)));
        }
    };
    for loss in Facts::GUARDED {
        let stayed = fates.iter().filter_map(|fate| Some((fate, fate.after.as_ref()?)));
        let had: Vec<_> = stayed.filter(|(fate, _)| fate.before.has(loss)).collect();
        let lost = had.iter().filter(|(fate, after)| !after.keeps(&fate.before, loss));
        weigh(loss, lost.map(|(fate, _)| fate.who).collect(), had.len());
    }
    let (orphans, had_a_parent) = orphaned_groups(proposal, state);
    weigh(Loss::ParentGroup, orphans, had_a_parent);
    for (loss, lost, had) in added::losses(proposal, state, role) {
        weigh(loss, lost, had);
    }

    (!reasons.is_empty()).then(|| Refusal::waivable(reasons))
}

/// One person under a colleague's id is reason enough, since each would get the other's past or lose their own.
fn renumbering(proposal: &Proposal<'_>) -> Option<Reason> {
    let moves = proposal.renumbered.iter().map(|each| {
        format!(
            "{} as {}",
            Who { id: each.old_id.as_str(), ..each.person.who() },
            printable(each.person.who().id)
        )
    });
    let moves: Vec<_> = moves.collect();
    let (affected, out_of) = (moves.len(), proposal.admitted.len());
    (affected > 0).then(|| Reason {
        loss: Loss::People,
        affected,
        out_of,
        message: format!(
            "{affected} of {out_of} people come with an id that was a colleague's: {}",
            list(&moves, EXAMPLES)
        ),
        likely_cause: "the ids are row numbers, and a row was removed or the rows were sorted".to_owned(),
        ids_have_changed: true,
    })
}

fn departures(
    fates: &[Fate<'_>],
    proposal: &Proposal<'_>,
    max_percent: f64,
    cause: &dyn Fn(Loss) -> String,
) -> Option<Reason> {
    let gone: Vec<_> = fates.iter().filter(|fate| fate.after.is_none()).map(|fate| fate.who).collect();
    let is_majority = gone.len() >= FEWEST_OF_A_MAJORITY && gone.len() * 2 > fates.len();
    if gone.len() <= ALWAYS_ALLOWED && !is_majority
        || gone.len() as f64 * 100.0 <= fates.len() as f64 * max_percent
    {
        return None;
    }
    let unemployed = proposal.admitted.iter().filter(|sighting| !sighting.person.status.is_employed());
    let listed: HashSet<_> = unemployed.map(|sighting| sighting.person.who().id).collect();
    let still_listed = gone.iter().filter(|who| listed.contains(who.id)).count();
    let newcomers = proposal.employed().saturating_sub(fates.len() - gone.len());
    let is_most = |count: usize| count * 2 > gone.len();
    let ids_have_changed = !is_most(still_listed) && proposal.take_over.is_none() && is_most(newcomers);
    let likely_cause = if is_most(still_listed) {
        format!("the source still lists {still_listed} of them, with a status that is not an employed one")
    } else if proposal.take_over.is_some() {
        "they were paired with nobody by e-mail or employee number, so this may be part of the company, or another".to_owned()
    } else if ids_have_changed {
        format!("{newcomers} new ids arrive at the same time, so these may be another app's or system's ids")
    } else {
        cause(Loss::People)
    };
    Some(Reason { ids_have_changed, ..Reason::new(Loss::People, &gone, fates.len(), likely_cause) })
}

/// The groups that would lose their parent, and how many of those seen both times had one.
fn orphaned_groups<'a>(proposal: &Proposal<'_>, state: &'a State) -> (Vec<Who<'a>>, usize) {
    let plan = &proposal.plan;
    let rewritten = plan.groups.rewritten().filter(|group| group.last_seen_at == Some(plan.now));
    let mut is_orphan: HashMap<_, _> = rewritten.map(|group| (group.id, group.parent_id.is_none())).collect();
    is_orphan.extend(plan.confirmed_groups.iter().map(|&id| (id, false)));

    let stored = state.roster.groups().iter();
    let had =
        stored.filter(|group| group.is_active && group.last_seen_at.is_some() && group.parent_id.is_some());
    let had: Vec<_> = had.filter_map(|group| Some((group.who(), *is_orphan.get(&group.id)?))).collect();
    (had.iter().filter(|(_, is_orphan)| *is_orphan).map(|(who, _)| *who).collect(), had.len())
}
