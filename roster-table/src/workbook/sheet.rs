//! A sheet's filled cells, held so that empty space costs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::ops::Range;

use calamine::Dimensions;

use crate::dates::Epoch;
use crate::{Row, TableError, limits};

/// The rows of a sheet that hold something, each with a cell for every column that does.
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) epoch: Epoch,
    text: String,
    cells: Vec<Cell>,
    columns: Vec<u32>,
    /// What each style shows beside a number.
    units: Vec<String>,
    /// The first of `cells` that has not been given out.
    next: usize,
}

struct Cell {
    /// The row and the column, from 0.
    position: (u32, u32),
    text: Range<u32>,
    /// That of a number.
    style: Option<u16>,
}

impl Sheet {
    /// The next few thousand rows, or fewer if they are wide.
    pub(crate) fn next_rows(&mut self) -> Result<Vec<Row>, TableError> {
        const CELLS: usize = 1 << 17;
        let most = CELLS / self.columns.len().max(16);
        iter::from_fn(|| self.next_row().transpose()).take(most.max(1)).collect()
    }

    /// The next row that is not blank.
    pub(super) fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        while let Some(cells) = self.cells[self.next..].chunk_by(is_same_row).next() {
            self.next += cells.len();
            let line = u64::from(cells[0].position.0) + 1;
            if cells.iter().map(|cell| cell.text.len()).sum::<usize>() > limits::ROW_BYTES {
                return Err(TableError::row_too_large(line));
            }
            let mut row = Row::new(line, vec![String::new(); self.columns.len()]);
            for cell in cells {
                let column = self.columns.partition_point(|&column| column < cell.position.1);
                self.text(cell).clone_into(&mut row.cells[column]);
                let unit = cell.style.and_then(|style| self.units.get(usize::from(style)));
                row.units.extend(unit.filter(|unit| !unit.is_empty()).map(|unit| (column, unit.clone())));
            }
            if !row.is_blank() {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The next row if it is wanted. Otherwise it stays the next.
    pub(super) fn next_row_if(
        &mut self,
        is_wanted: impl Fn(&Row) -> bool,
    ) -> Result<Option<Row>, TableError> {
        let next = self.next;
        let row = self.next_row()?.filter(is_wanted);
        if row.is_none() {
            self.next = next;
        }
        Ok(row)
    }

    /// For each column, the text of a cell on that line that is merged across it and others.
    pub(super) fn group_labels(&self, line: u64, merged: &[Dimensions]) -> Vec<Option<&str>> {
        /// A label is repeated for each of its columns, so its length has to be bounded.
        const LONGEST: usize = 255;
        let is_group = |Dimensions { start, end }: &&Dimensions| {
            start.1 < end.1 && u64::from(start.0) < line && line <= u64::from(end.0) + 1
        };
        let groups: BTreeMap<_, _> =
            merged.iter().filter(is_group).map(|area| (area.start.1, area)).collect();
        let label = |&column: &u32| {
            let (_, area) = groups.range(..=column).next_back().filter(|(_, area)| column <= area.end.1)?;
            let cell = self.cells.binary_search_by_key(&area.start, |cell| cell.position).ok()?;
            let text = self.text(&self.cells[cell]);
            Some(&text[..text.floor_char_boundary(LONGEST)])
        };
        self.columns.iter().map(label).collect()
    }

    fn text(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

/// Collects cells, in any order, up to the limits.
pub(super) struct SheetBuilder {
    sheet: Sheet,
    rows: BTreeSet<u32>,
    columns: BTreeSet<u32>,
    /// The size of all cells, which counts a shared or merged text every time that it is used.
    bytes: usize,
    pub(super) has_empty_cells: bool,
}

impl SheetBuilder {
    pub(super) fn new(name: &str, epoch: Epoch) -> Self {
        let (text, cells, columns, units) = Default::default();
        let sheet = Sheet { name: name.to_owned(), epoch, text, cells, columns, units, next: 0 };
        Self { sheet, rows: BTreeSet::new(), columns: BTreeSet::new(), bytes: 0, has_empty_cells: false }
    }

    pub(super) fn rows(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn set_units(&mut self, units: Vec<String>) {
        self.sheet.units = units;
    }

    pub(super) fn add(&mut self, position: (u32, u32), text: &str) -> Result<(), TableError> {
        self.add_styled(position, text, None)
    }

    /// Excel allows fewer styles than a `u16` counts.
    pub(super) fn add_number(
        &mut self,
        position: (u32, u32),
        text: &str,
        style: usize,
    ) -> Result<(), TableError> {
        self.add_styled(position, text, style.try_into().ok())
    }

    fn add_styled(&mut self, position: (u32, u32), text: &str, style: Option<u16>) -> Result<(), TableError> {
        if text.is_empty() {
            return Ok(());
        }
        // Both are far below 4 GiB, by the limits on a sheet and on a workbook.
        let start = self.sheet.text.len() as u32;
        self.push(Cell { position, text: start..start + text.len() as u32, style })?;
        self.sheet.text.push_str(text);
        Ok(())
    }

    /// Repeats each merged cell in the rows that it spans, where the sheet has it in the top one alone.
    pub(super) fn fill_down(&mut self, merged: &[Dimensions]) -> Result<(), TableError> {
        self.sheet.cells.sort_unstable_by_key(|cell| cell.position);
        let written = self.sheet.cells.len();
        for &Dimensions { start, end } in merged.iter().filter(|area| area.start.0 < area.end.0) {
            let cells = &self.sheet.cells[..written];
            let Ok(top) = cells.binary_search_by_key(&start, |cell| cell.position) else { continue };
            let text = cells[top].text.clone();
            for row in self.rows.range(start.0 + 1..=end.0).copied().collect::<Vec<_>>() {
                self.push(Cell { position: (row, start.1), text: text.clone(), style: None })?;
            }
        }
        Ok(())
    }

    pub(super) fn build(mut self) -> Sheet {
        self.sheet.cells.sort_unstable_by_key(|cell| cell.position);
        Sheet { columns: self.columns.into_iter().collect(), ..self.sheet }
    }

    fn push(&mut self, cell: Cell) -> Result<(), TableError> {
        self.rows.insert(cell.position.0);
        self.columns.insert(cell.position.1);
        self.bytes += cell.text.len();
        let past = if self.rows.len().saturating_mul(self.columns.len()) > limits::SHEET_CELLS {
            Some(format!("spans more than {} cells", limits::SHEET_CELLS))
        } else if self.sheet.cells.len() == limits::FILLED_CELLS {
            Some(format!("has more than {} filled cells", limits::FILLED_CELLS))
        } else {
            (self.bytes > limits::SHEET_BYTES)
                .then(|| format!("has more than {} MiB of text", limits::SHEET_BYTES >> 20))
        };
        if let Some(past) = past {
            return Err(TableError::too_large(format!("its sheet {past}")));
        }
        self.sheet.cells.push(cell);
        Ok(())
    }
}

fn is_same_row(left: &Cell, right: &Cell) -> bool {
    left.position.0 == right.position.0
}
