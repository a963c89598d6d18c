//! Why a cost changed, in sentences that can be pasted into a message.

use roster_core::costs::{Bridge, Reason, Step, StepPart};

use super::money::{in_currency, money, month_name, signed};

/// The parts that a sentence names.
const MOST_NAMED: usize = 3;

/// What a step is called.
pub fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Left => "Left",
        Reason::MovedOut => "Moved out",
        Reason::Joined => "Joined",
        Reason::MovedIn => "Moved in",
        Reason::Days => "Length of month",
        Reason::Usage => "Usage",
        Reason::Shared => "Shared",
        Reason::Adjustments => "Adjustments",
        Reason::Unowned => "No owner",
    }
}

/// What a part is called. Only a service can lack a name.
pub fn part_name(part: &StepPart) -> &str {
    if part.key.is_empty() { "(no service)" } else { &part.key }
}

/// The change for `subject`, and then a sentence for each step that comes to a cent or more, the largest first.
pub fn story(subject: &str, bridge: &Bridge) -> Vec<String> {
    let change = (&bridge.after - &bridge.before).rounded(2);
    let share = match bridge.before.rounded(2) {
        before if before.is_positive() => {
            format!(" ({:.0}%)", 100.0 * change.abs().to_f64() / before.to_f64())
        }
        _ => String::new(),
    };
    let comparison = match change {
        _ if change.is_zero() => "the same as".to_owned(),
        _ if change.is_positive() => format!("{}{share} more than", money(&change)),
        _ => format!("{}{share} less than", money(&change.abs())),
    };
    let opening = format!(
        "{subject} cost {} {} {}, which is {comparison} in {}.",
        in_currency(&bridge.after, bridge.currency.as_deref()),
        if is_running(bridge) { "so far in" } else { "in" },
        month_name(bridge.month),
        month_name(bridge.month.previous()),
    );
    let mut steps: Vec<_> = bridge.steps.iter().filter(|step| !step.amount.rounded(2).is_zero()).collect();
    steps.sort_by_key(|step| -&step.amount.abs());
    [opening].into_iter().chain(steps.into_iter().map(|step| sentence(step, bridge))).collect()
}

fn is_running(bridge: &Bridge) -> bool {
    bridge.days[1] < bridge.month.days()
}

fn sentence(step: &Step, bridge: &Bridge) -> String {
    let effect = format!(
        "{} {}",
        if step.amount.is_positive() { "added" } else { "took off" },
        money(&step.amount.abs())
    );
    let cause = match step.reason {
        Reason::Left => "The cost of people who have left",
        Reason::MovedOut => "Moves to other teams",
        Reason::Joined => "New colleagues",
        Reason::MovedIn => "Moves from other teams",
        Reason::Usage => "Changes in usage",
        Reason::Shared => "Shared cost",
        Reason::Adjustments => "Adjustments to closed months",
        Reason::Unowned => "Cost with no owner",
        Reason::Days => {
            let [earlier, later] = bridge.days;
            let billed = if is_running(bridge) { " billed" } else { "" };
            return format!("Having {later} days{billed} against {earlier} {effect}.");
        }
    };
    let parts: Vec<_> = step.parts.iter().filter(|part| !part.amount.rounded(2).is_zero()).collect();
    let named =
        parts.iter().take(MOST_NAMED).map(|part| format!("{} ({})", part_name(part), signed(&part.amount)));
    match (&parts[..], Vec::from_iter(named).join(", ")) {
        ([], _) => format!("{cause} {effect}."),
        ([only], _) => format!("{cause} {effect}: {}.", part_name(only)),
        (_, named) if parts.len() > MOST_NAMED => format!("{cause} {effect}, led by {named}."),
        (_, named) => format!("{cause} {effect}: {named}."),
    }
}
