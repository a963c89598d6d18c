//! The sums, for people to read.

use roster_core::costs::{CostReport, CostRow, Figure, Total, UnownedLabel};
use roster_core::{Timeline, Verdict, printable};
use roster_views::costs::{money, percent};

use crate::commands::resolve::fits;
use crate::output::Page;

const LONGEST_BAR: f64 = 24.0;
const MOST_LABELS: usize = 10;

/// `by` names the keys of `report`, and `by_rule` has the same lines by rule.
pub(super) fn of(
    report: &CostReport,
    by_rule: Option<&CostReport>,
    by: &[&str],
    timeline: &Timeline,
) -> Page {
    let mut page = Page::default();
    if report.totals.is_empty() {
        page.line("There are no such charges.");
    }
    for total in &report.totals {
        let in_currency = |report: &'_ CostReport| {
            Vec::from_iter(report.rows.iter().filter(|row| row.currency == total.currency).cloned())
        };
        for month in in_currency(report).chunk_by(|one, other| one.month == other.month) {
            add_month(&mut page, month, by);
        }
        add_rules(&mut page, &by_rule.map(in_currency).unwrap_or_default());
        let labels = report.unowned.iter().filter(|label| label.currency == total.currency);
        add_unowned(&mut page, total, &Vec::from_iter(labels), timeline);
    }
    page
}

/// A line of the table: its names, and its direct, shared and adjusting cost.
struct Entry {
    names: Vec<String>,
    parts: [Figure; 3],
}

fn add_month(page: &mut Page, rows: &[CostRow], by: &[&str]) {
    let month = rows[0].month.map_or("no dates, as of today".to_owned(), |month| month.to_string());
    let currency = rows[0].currency.as_ref().map(|code| format!(", in {code}")).unwrap_or_default();
    page.heading(format_args!("Cost by {}, {month}{currency}", listed(by)));

    let titled = |title: &str, parts| Entry {
        names: (0..by.len()).map(|at| if at == 0 { title.into() } else { String::new() }).collect(),
        parts,
    };
    let mut entries: Vec<_> = rows
        .iter()
        .filter(|row| row.prepaid.is_zero() || row.prepaid != row.amount)
        .map(|row| entry(row, by))
        .collect();
    let prepaid: Figure = rows.iter().map(|row| &row.prepaid).sum();
    entries.extend(
        (!prepaid.is_zero()).then(|| titled("(prepaid)", [prepaid, Figure::default(), Figure::default()])),
    );
    let total = titled("Total", [0, 1, 2].map(|part| entries.iter().map(|entry| &entry.parts[part]).sum()));

    // With direct cost alone, the total says it all.
    let mut shown =
        Vec::from_iter((0..3).filter(|&part| entries.iter().any(|entry| !entry.parts[part].is_zero())));
    shown.retain(|_| rows.iter().any(|row| !row.shared.is_zero() || !row.adjustments.is_zero()));
    let amount = |entry: &Entry| entry.parts.iter().sum::<Figure>();
    let largest = entries.iter().map(|entry| amount(entry).abs()).max().unwrap_or_default();
    let cells = |entry: &Entry, bar: String| {
        let parts = shown
            .iter()
            .map(|&part| &entry.parts[part])
            .map(|part| if part.is_zero() { String::new() } else { money(part) });
        Vec::from_iter(entry.names.iter().cloned().chain(parts).chain([money(&amount(entry)), bar]))
    };
    let titles = shown.iter().map(|&part| ["Direct", "Shared", "Adjustments"][part]).chain(["Total"]);
    let header = by.iter().map(|_| "").chain(titles).map(str::to_owned).collect();
    let lines = entries.iter().map(|entry| cells(entry, bar(&amount(entry), &largest)));
    let table =
        (!shown.is_empty()).then_some(header).into_iter().chain(lines).chain([cells(&total, String::new())]);
    page.figures("  ", by.len()..by.len() + shown.len() + 1, table);
}

/// Such as `team, service and rule`.
fn listed(keys: &[&str]) -> String {
    match keys {
        [some @ .., last] if !some.is_empty() => format!("{} and {last}", some.join(", ")),
        _ => keys.concat(),
    }
}

fn entry(row: &CostRow, by: &[&str]) -> Entry {
    let name = |(key, by): (&Option<String>, &&str)| match key.as_deref() {
        None => "(no owner)".to_owned(),
        Some("") => format!("(no {by})"),
        Some(key) => key.to_owned(),
    };
    let direct = &row.amount - &[&row.shared, &row.adjustments, &row.prepaid].into_iter().sum();
    Entry {
        names: row.keys.iter().zip(by).map(name).collect(),
        parts: [direct, row.shared.clone(), row.adjustments.clone()],
    }
}

/// Over all months. One rule alone has allocated all that has an owner, which needs no table.
fn add_rules(page: &mut Page, rows: &[CostRow]) {
    let mut rules = std::collections::BTreeMap::<_, Figure>::new();
    for (rule, row) in rows.iter().filter_map(|row| Some((row.key.as_deref()?, row))) {
        *rules.entry(rule).or_default() += &row.amount;
    }
    let mut rules = Vec::from_iter(rules);
    rules.sort_by(|one, other| other.1.cmp(&one.1));
    if rules.len() > 1 {
        page.heading("What each rule allocated:");
        page.figures("  ", 1..2, rules.iter().map(|(rule, amount)| [(*rule).to_owned(), money(amount)]));
    }
}

fn add_unowned(page: &mut Page, total: &Total, labels: &[&UnownedLabel], timeline: &Timeline) {
    if labels.is_empty() {
        return;
    }
    page.heading(format_args!(
        "Found an owner for {} of the charges. The costliest labels with none:",
        percent(total.coverage)
    ));
    let shown = &labels[..labels.len().min(MOST_LABELS)];
    let line = |unowned: &&UnownedLabel| {
        let label = if unowned.label.is_empty() { "(no label)" } else { &unowned.label };
        [money(&unowned.amount), label.to_owned(), remedy(unowned, timeline)]
    };
    page.figures("  ", 0..1, shown.iter().map(line));
    if labels.len() > shown.len() {
        page.line(format_args!("  and {} more; --json lists them", labels.len() - shown.len()));
    }
}

/// The command that gives the label an owner, as it can be pasted into a shell.
fn remedy(UnownedLabel { label, is_of_team, .. }: &UnownedLabel, timeline: &Timeline) -> String {
    // A label that cannot be printed as it is would be pasted as another one.
    let Some(word) = shlex::try_quote(label).ok().filter(|_| !label.is_empty() && printable(label) == *label)
    else {
        return String::new();
    };
    let word = format!("{}{word}", if label.starts_with('-') { "-- " } else { "" });
    match timeline.resolve(label, None).verdict {
        _ if *is_of_team => format!("roster alias add --group GROUP {word}"),
        Verdict::Ambiguous => format!("roster alias add {word} OWNER  # {}", fits(timeline, label)),
        _ => format!("roster alias add {word} OWNER"),
    }
}

/// A credit's is shaded.
fn bar(amount: &Figure, largest: &Figure) -> String {
    let length = (amount.abs().to_f64() / largest.to_f64() * LONGEST_BAR).round() as usize;
    if amount.is_positive() { "█" } else { "░" }.repeat(length)
}
