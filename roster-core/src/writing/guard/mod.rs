//! Refusing a sync that looks more like a broken source than a changed company.

mod added;
mod baseline;
mod refusal;
mod zeros;

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;

use self::baseline::{Facts, Fate};
pub use self::refusal::{Reason, Refusal};
use crate::model::state::State;
use crate::model::{Row, Who};
use crate::writing::plan::{Proposal, Role};
use crate::{Loss, SyncOptions};

/// So few losses are ordinary in a company of any size.
const ALWAYS_ALLOWED: usize = 5;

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
    let mut reasons = Vec::from_iter(departures(&fates, proposal, options.max_loss_percent, &cause));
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

fn departures(
    fates: &[Fate<'_>],
    proposal: &Proposal<'_>,
    max_percent: f64,
    cause: &dyn Fn(Loss) -> String,
) -> Option<Reason> {
    let gone: Vec<_> = fates.iter().filter(|fate| fate.after.is_none()).map(|fate| fate.who).collect();
    if gone.len() <= ALWAYS_ALLOWED || gone.len() as f64 * 100.0 <= fates.len() as f64 * max_percent {
        return None;
    }
    let listed: HashSet<_> = proposal.admitted.iter().map(|sighting| sighting.person.who().id).collect();
    let still_listed = gone.iter().filter(|who| listed.contains(who.id)).count();
    let newcomers = proposal.employed().saturating_sub(fates.len() - gone.len());
    let likely_cause = if still_listed * 2 > gone.len() {
        format!("the source still lists {still_listed} of them, with a status that is not an employed one")
    } else if proposal.take_over.is_some() {
        "they were paired with nobody by e-mail or employee number, so this may be part of the company, or another".to_owned()
    } else if newcomers * 2 > gone.len() {
        format!(
            "{newcomers} new ids arrive at the same time, so these may be another app's or system's ids, which --take-over follows"
        )
    } else {
        cause(Loss::People)
    };
    Some(Reason::new(Loss::People, &gone, fates.len(), likely_cause))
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
