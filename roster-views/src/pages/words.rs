//! Amounts and dates, for reading.

use chrono::NaiveDate;
use roster_core::costs::{Figure, Month, Months};

use crate::costs::{money, month_name};

/// Writes amounts in one currency, which is empty if the bills name none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Money<'a>(pub(super) &'a str);

impl Money<'_> {
    /// Such as `$1,234.50`.
    pub(super) fn exact(self, amount: &Figure) -> String {
        self.signed(amount, "")
    }

    /// Such as `+$1,234.50`.
    pub(super) fn change(self, amount: &Figure) -> String {
        self.signed(amount, "+")
    }

    /// Such as `$1.2k`, for an axis.
    pub(super) fn short(self, amount: f64) -> String {
        let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
        let (unit, letter) = units.into_iter().find(|(unit, _)| amount.abs() >= *unit).unwrap_or((1.0, ""));
        let size = amount.abs() / unit;
        let places = [100.0, 1.0].into_iter().filter(|&limit| size < limit).count();
        let digits = format!("{size:.places$}");
        let digits = if places > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
        format!("{}{}{digits}{letter}", if amount < 0.0 { "−" } else { "" }, self.symbol())
    }

    fn signed(self, amount: &Figure, plus: &str) -> String {
        let rounded = amount.rounded(2);
        let sign = if rounded.is_zero() {
            ""
        } else if rounded.is_positive() {
            plus
        } else {
            "−"
        };
        format!("{sign}{}{}", self.symbol(), money(&rounded.abs()))
    }

    fn symbol(self) -> String {
        match self.0 {
            "" => String::new(),
            "USD" => "$".into(),
            "EUR" => "€".into(),
            "GBP" => "£".into(),
            code => format!("{code}\u{a0}"),
        }
    }
}

/// Digits in threes.
pub(super) fn grouped(digits: &str) -> String {
    let threes = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(threes).join(",")
}

/// Such as `1 leaver` or `1,200 leavers`.
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(&count.to_string()), if count == 1 { one } else { many })
}

/// Only all of something is 100%, and only none of it 0%.
pub(super) fn percent(share: f64) -> String {
    match share * 100.0 {
        small if small > 0.0 && small < 1.0 => "<1%".into(),
        nearly if nearly > 99.0 && nearly < 100.0 => ">99%".into(),
        other => format!("{other:.0}%").replace('-', "−"),
    }
}

pub(super) fn day(day: NaiveDate) -> String {
    day.format("%-d %b %Y").to_string()
}

pub(super) fn month(month: Month, format: &str) -> String {
    month.first_day().format(format).to_string()
}

/// Such as `March 2026`, or `Jan – Mar 2026`.
pub(super) fn months(Months { first, last }: Months) -> String {
    if first == last {
        return month_name(last);
    }
    let is_one_year = month(first, "%Y") == month(last, "%Y");
    format!("{} – {}", month(first, if is_one_year { "%b" } else { "%b %Y" }), month(last, "%b %Y"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_rounded_and_grouped_and_nothing_has_no_sign() {
        let amounts = ["1234567.005", "-999.995", "0.1", "-0.004"].map(|text| text.parse().unwrap());
        assert_eq!(
            amounts.each_ref().map(|it| Money("USD").exact(it)),
            ["$1,234,567.01", "−$1,000.00", "$0.10", "$0.00"]
        );
        assert_eq!(Money("CNY").change(&amounts[2]), "+CNY\u{a0}0.10");
        assert_eq!(
            [0.0, 0.25, 100.0, -2500.0, 1e7].map(|it| Money("").short(it)),
            ["0", "0.25", "100", "−2.5k", "10M"]
        );
        assert_eq!([0.0, 0.001, 0.996, 1.0].map(percent), ["0%", "<1%", ">99%", "100%"]);
    }
}
