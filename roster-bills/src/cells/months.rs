//! Months as bills write them: `202603`, `2026-03`, `03/2026`, `March 2026` or `2026年3月`.

use roster_core::costs::Month;

pub(crate) fn read(text: &str) -> Option<Month> {
    let mut parts = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let (year, month) = match (parts.next()?, parts.next(), parts.next()) {
        (both, None, _) if both.len() == 6 => both.split_at(4),
        (month, Some(year), None) if year.len() == 4 && month.parse::<u8>().is_ok() => (year, month),
        (name, Some(year), None) if name.parse::<chrono::Month>().is_ok() => (year, name),
        (year, Some(month), None) => (year, month),
        _ => return None,
    };
    let number =
        month.parse().ok().or_else(|| Some(month.parse::<chrono::Month>().ok()?.number_from_month()))?;
    // Other years are more likely part of an id.
    Month::new(year.parse().ok().filter(|year| (2000..2100).contains(year))?, number)
}
