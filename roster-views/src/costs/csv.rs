//! A report for a spreadsheet.

use roster_core::costs::{CostReport, CostRow};

use crate::spreadsheet::inert;

/// `by` names the keys. Each but the first has a column at the end, so the others keep their places.
pub fn as_csv(report: &CostReport, by: &[&str], in_cents: bool) -> String {
    let header = ["month", "currency", "id", "key", "amount", "owned"].iter().chain(by.iter().skip(1));
    let text = |text: &Option<String>| inert(text.as_deref().unwrap_or_default());
    let cells = |row: &CostRow| {
        let is_owned = row.unowned.is_zero() && !row.keys.contains(&None);
        let first = [
            row.month.map(|month| month.to_string()).unwrap_or_default(),
            text(&row.currency),
            row.id.map(|id| id.to_string()).unwrap_or_default(),
            text(&row.key),
            if in_cents { format!("{:.2}", row.amount) } else { row.amount.to_string() },
            u8::from(is_owned).to_string(),
        ];
        Vec::from_iter(first.into_iter().chain(row.keys.iter().skip(1).map(text)))
    };

    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for record in [header.map(|name| inert(name)).collect()].into_iter().chain(report.rows.iter().map(cells))
    {
        csv.write_record(record).expect("memory can be written to");
    }
    String::from_utf8_lossy(&csv.into_inner().expect("memory can be written to")).into_owned()
}
