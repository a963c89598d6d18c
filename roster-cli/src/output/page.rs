//! Text for people to read.

use std::fmt::Display;
use std::ops::Range;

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
        self.figures(indent, 0..0, rows);
    }

    /// A table in which the columns `figures` are aligned to the right.
    pub(crate) fn figures(
        &mut self,
        indent: &str,
        figures: Range<usize>,
        rows: impl IntoIterator<Item = impl AsRef<[String]>>,
    ) {
        let cells = |row: &[String]| Vec::from_iter(row.iter().map(|cell| printable(cell).into_owned()));
        let rows: Vec<_> = rows.into_iter().map(|row| cells(row.as_ref())).collect();
        let width = |column: usize| {
            let widths = rows.iter().filter_map(|row| Some(row.get(column)?.width()));
            widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
        for row in &rows {
            let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let gap = " ".repeat(width.saturating_sub(cell.width()));
                if figures.contains(&column) { format!("{gap}{cell}  ") } else { format!("{cell}{gap}  ") }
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
