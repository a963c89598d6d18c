//! The upright axis of a chart.

use askama::Template;

use crate::pages::words::Money;

/// Its two ends, in pixels from the top.
const BOTTOM: f64 = 200.0;
const TOP: f64 = 18.0;

/// It takes in zero and every value, with ticks at round amounts.
#[derive(Template)]
#[template(path = "pages/axis.html")]
pub(super) struct Axis {
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(super) fn around(values: impl IntoIterator<Item = f64>, money: Money<'_>) -> Self {
        let (least, most) =
            values.into_iter().fold((0.0_f64, 0.0_f64), |(low, high), it| (low.min(it), high.max(it)));
        let span = (most - least).max(0.01);
        let power = 10_f64.powf((span / 5.0).log10().floor());
        let mut steps = [1.0, 2.0, 2.5, 5.0].into_iter().map(|it| it * power);
        let step = steps.find(|&it| it >= span / 5.0).unwrap_or(10.0 * power).max(0.01);
        let (first, last) = ((least / step).ceil() as i32, (most / step).floor() as i32);
        let mut axis = Self { low: least, high: least + span, ticks: Vec::new() };
        let amounts = (first..=last).map(|tick| f64::from(tick) * step);
        axis.ticks = amounts.map(|amount| (axis.y(amount), money.short(amount))).collect();
        axis
    }

    pub(super) fn y(&self, amount: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (amount - self.low) / (self.high - self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_are_round_and_lie_among_the_values() {
        let ticks = |values: &[f64]| {
            Vec::from_iter(Axis::around(values.to_vec(), Money("")).ticks.into_iter().map(|it| it.1))
        };
        assert_eq!(ticks(&[9_100.0]), ["0", "2k", "4k", "6k", "8k"]);
        assert_eq!(ticks(&[-30.0, 45.0]), ["−20", "0", "20", "40"]);
        assert_eq!(ticks(&[]), ["0"]);
    }
}
