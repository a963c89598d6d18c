//! The steps from one month's cost to the next's. It lies on its side, so that each step has room for words.

use askama::Template;
use roster_core::costs::{Bridge, Figure, Reason, Step};
use roster_core::printable;

use crate::costs::reason_name;
use crate::pages::address::View;
use crate::pages::focus::Focus;
use crate::pages::words;

#[derive(Template)]
#[template(path = "pages/waterfall.html")]
pub(in crate::pages) struct Waterfall {
    bars: Vec<Bar>,
    /// The amounts at the chart's two edges.
    left: f64,
    right: f64,
}

struct Bar {
    name: String,
    /// Who or what is mostly behind it.
    note: String,
    href: String,
    amount: String,
    class: &'static str,
    from: f64,
    to: f64,
}

impl Waterfall {
    pub(in crate::pages) fn of(bridge: &Bridge, focus: &Focus<'_>) -> Self {
        let (money, details) = (focus.money(), focus.link(&focus.address.to(View::Change)));
        let steps = Vec::from_iter(bridge.steps.iter().filter(|step| !step.amount.rounded(2).is_zero()));
        let mut levels = vec![bridge.before.to_f64()];
        steps.iter().for_each(|step| levels.push(levels[levels.len() - 1] + step.amount.to_f64()));
        let (least, most) =
            levels.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        // Small steps beside a large cost would not show, so the months' bars may lose their start.
        let left =
            if most > least { (least - (most - least) / 2.0).max(0.0).min(least) } else { least.min(0.0) };

        let month = |month, amount: &Figure| Bar {
            name: words::months(month),
            note: String::new(),
            href: focus.link(&focus.address.to(View::Overview).during(month)),
            amount: money.exact(amount),
            class: "level",
            from: left.max(0.0),
            to: amount.to_f64(),
        };
        let step = |(step, ends): (&&Step, &[f64])| Bar {
            name: reason_name(step.reason).to_owned(),
            note: match step.reason {
                Reason::Days => format!(
                    "{} against {}",
                    words::counted(bridge.days[1] as usize, "day", "days"),
                    bridge.days[0]
                ),
                _ => Vec::from_iter(
                    step.parts.iter().take(3).map(|part| printable(&part.key)).filter(|key| !key.is_empty()),
                )
                .join(", "),
            },
            href: format!("{details}#{:?}", step.reason),
            amount: money.change(&step.amount),
            class: if step.amount.is_positive() { "up" } else { "down" },
            from: ends[0],
            to: ends[1],
        };
        let mut bars = vec![month(bridge.month.previous().into(), &bridge.before)];
        bars.extend(steps.iter().zip(levels.windows(2)).map(step));
        bars.push(month(bridge.month.into(), &bridge.after));
        Self { bars, left, right: most.max(0.0).max(left + 0.01) }
    }

    fn x(&self, amount: f64) -> f64 {
        100.0 * (amount - self.left) / (self.right - self.left)
    }
}
