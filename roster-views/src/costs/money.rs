//! Amounts, shares and months as people read them.

use roster_core::costs::{Figure, Month};

/// Such as `-1,234.50`.
pub fn money(amount: &Figure) -> String {
    let mut text = format!("{amount:.2}");
    let (start, point) = (usize::from(text.starts_with('-')), text.len() - ".00".len());
    for at in (start + 1..=point.saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A change, such as `+1,234.50`.
pub fn signed(amount: &Figure) -> String {
    format!("{}{}", if amount.rounded(2).is_positive() { "+" } else { "" }, money(amount))
}

/// Such as `1,234.50 USD`, or the amount alone if the bill names no currency.
pub fn in_currency(amount: &Figure, currency: Option<&str>) -> String {
    format!("{} {}", money(amount), currency.unwrap_or_default()).trim_end().to_owned()
}

/// A share from 0 to 1, such as `74%`. It is rounded down, so that 100% means all.
pub fn percent(share: f64) -> String {
    // A share has twelve places, and 0.29 times 100 falls just short of 29.
    format!("{}%", (share * 100.0 + 1e-11).floor())
}

/// Such as `March 2026`.
pub fn month_name(month: Month) -> String {
    month.first_day().format("%B %Y").to_string()
}
