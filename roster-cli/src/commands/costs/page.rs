//! The sums, for people to read.

use roster_core::costs::{Amount, CostReport, CostRow, Total, UnownedLabel};
use roster_core::{Timeline, Verdict, printable};

use crate::commands::resolve::fits;
use crate::output::Page;

const LONGEST_BAR: f64 = 24.0;
const MOST_LABELS: usize = 10;

/// `by` is what the sums are by, such as `team`.
pub(super) fn of(report: &CostReport, by: &str, timeline: &Timeline) -> Page {
    let mut page = Page::default();
    if report.totals.is_empty() {
        page.line("The bill has no charges.");
    }
    for total in &report.totals {
        let rows: Vec<_> = report.rows.iter().filter(|row| row.currency == total.currency).collect();
        for month in rows.chunk_by(|one, other| one.month == other.month) {
            add_month(&mut page, month, by);
        }
        add_total(&mut page, total);
        let labels = report.unowned.iter().filter(|label| label.currency == total.currency);
        add_unowned(&mut page, &Vec::from_iter(labels), report.unowned_is_complete, timeline);
    }
    page
}

fn add_month(page: &mut Page, rows: &[&CostRow], by: &str) {
    let month = rows[0].month.map_or("no dates, as of today".to_owned(), |month| month.to_string());
    let currency = rows[0].currency.as_ref().map(|code| format!(", in {code}")).unwrap_or_default();
    page.heading(format_args!("Cost by {by}, {month}{currency}"));

    let sum = rows.iter().map(|row| row.amount).sum();
    let largest = rows.iter().map(|row| row.amount.abs()).max().unwrap_or_default();
    let width = money(-largest).len().max(money(sum).len());
    let line = |row: &&CostRow| {
        let name = match row.key.as_deref() {
            None => "(no owner)".to_owned(),
            Some("") => format!("(no {by})"),
            Some(key) => key.to_owned(),
        };
        [name, format!("{:>width$}", money(row.amount)), bar(row.amount, largest)]
    };
    let total = ["Total".to_owned(), format!("{:>width$}", money(sum)), String::new()];
    page.table("  ", rows.iter().map(line).chain([total]));
}

fn add_total(page: &mut Page, total: &Total) {
    let currency = total.currency.as_ref().map(|code| format!(" {code}")).unwrap_or_default();
    // Credits can leave a share that means nothing. It is rounded down, so that 100% means all.
    let has_share = total.amount > Amount::ZERO && (Amount::ZERO..=total.amount).contains(&total.owned);
    let percent = (total.owned.to_f64() * 100.0 / total.amount.to_f64()).floor();
    let percent = if total.owned == total.amount { 100.0 } else { percent.min(99.0) };
    let share = if has_share { format!(" ({percent}%)") } else { String::new() };
    page.heading(format_args!(
        "Found an owner: {} of {}{currency}{share}",
        money(total.owned),
        money(total.amount)
    ));
}

fn add_unowned(page: &mut Page, labels: &[&UnownedLabel], is_complete: bool, timeline: &Timeline) {
    if labels.is_empty() {
        return;
    }
    page.line(if is_complete {
        "Costliest labels with no owner:"
    } else {
        "Costliest labels with no owner, of too many to count each in full:"
    });
    let shown = &labels[..labels.len().min(MOST_LABELS)];
    let width = shown.iter().map(|label| money(label.amount).len()).max().unwrap_or(0);
    let line = |unowned: &&UnownedLabel| {
        let label = if unowned.label.is_empty() { "(no label)" } else { &unowned.label };
        [format!("{:>width$}", money(unowned.amount)), label.to_owned(), remedy(&unowned.label, timeline)]
    };
    page.table("  ", shown.iter().map(line));
    if labels.len() > shown.len() {
        page.line(format_args!("  and {} more; --json lists them", labels.len() - shown.len()));
    }
}

/// The command that gives the label an owner, as it can be pasted into a shell.
fn remedy(label: &str, timeline: &Timeline) -> String {
    // A label that cannot be printed as it is would be pasted as another one.
    let Some(word) = shlex::try_quote(label).ok().filter(|_| !label.is_empty() && printable(label) == label)
    else {
        return String::new();
    };
    let command = format!("roster alias add {}{word} OWNER", if label.starts_with('-') { "-- " } else { "" });
    match timeline.resolve(label, None).verdict {
        Verdict::Ambiguous => format!("{command}  # {}", fits(timeline, label)),
        _ => command,
    }
}

/// Such as `-1,234.50`.
fn money(amount: Amount) -> String {
    let mut text = format!("{amount:.2}");
    let (start, point) = (usize::from(text.starts_with('-')), text.len() - ".00".len());
    for at in (start + 1..=point.saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A credit's is shaded.
fn bar(amount: Amount, largest: Amount) -> String {
    let length = (amount.abs().to_f64() / largest.to_f64() * LONGEST_BAR).round() as usize;
    if amount < Amount::ZERO { "░" } else { "█" }.repeat(length)
}
