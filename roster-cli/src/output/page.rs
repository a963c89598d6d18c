//! Text for people to read.

use std::fmt::Display;

use anyhow::Result;
use roster_core::printable;
use unicode_width::UnicodeWidthStr;

/// A longer cell pushes the rest of its own row along, rather than that of every row.
const WIDEST_COLUMN: usize = 60;

/// Lines of output. Every line passes through [`printable`], so no name can start one or steer a terminal.
#[derive(Debug, Default)]
pub(crate) struct Page(String);

impl Page {
    pub(crate) fn line(&mut self, text: impl Display) {
        self.0 += printable(&text.to_string()).trim_end();
        self.0.push('\n');
    }

    /// A line with a gap above it.
    pub(crate) fn heading(&mut self, text: impl Display) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
        self.line(text);
    }

    /// Lines up columns by their width on screen, which is two for a Chinese character.
    pub(crate) fn table<const N: usize>(
        &mut self,
        indent: &str,
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> =
            rows.into_iter().map(|row| row.map(|cell| printable(&cell).into_owned())).collect();
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .filter(|&width| width <= WIDEST_COLUMN)
                .max()
                .unwrap_or(0)
        });
        for row in rows {
            let padded = row.into_iter().zip(widths).map(|(cell, width)| {
                let gap = width.saturating_sub(cell.width()) + 2;
                cell + &" ".repeat(gap)
            });
            self.line(format_args!("{indent}{}", padded.collect::<String>()));
        }
    }

    /// A table whose first row names the columns.
    pub(crate) fn columns<const N: usize>(
        &mut self,
        names: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.table("", [names.map(str::to_owned)].into_iter().chain(rows));
    }

    /// A heading with the number of `items`, and the first `most` of them. With none, it adds nothing.
    pub(crate) fn section<T, const N: usize>(
        &mut self,
        title: impl Display,
        items: &[T],
        most: usize,
        row: impl Fn(&T) -> [String; N],
    ) {
        if items.is_empty() {
            return;
        }
        self.heading(format_args!("{title} ({})", items.len()));
        self.table("  ", items.iter().take(most).map(row));
        if items.len() > most {
            self.line(format_args!("  and {} more; --json lists them all", items.len() - most));
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.0
    }

    pub(crate) fn print(&self) -> Result<()> {
        super::print(&self.0)
    }
}
