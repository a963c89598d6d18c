//! Bills in Parquet. Only the columns that are needed are read, a row group to a thread.

mod leaf;
mod value;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use self::leaf::Leaf;
use crate::bill::{Progress, threads};
use crate::cells::{Cell, Row};
use crate::layout::{Columns, Layout, Saved};
use crate::ordered::{self, Output};
use crate::{Bill, BillError, Place, Settings};

const ROWS_AT_ONCE: usize = 8192;
/// Each holds a page of every column, which can be many megabytes, and four keep the summing busy.
const MOST_THREADS: usize = 4;

struct Source {
    path: PathBuf,
    metadata: ParquetMetaData,
}

/// Some columns of one row group, with a batch of their rows decoded.
struct Group {
    /// For each top-level column, the leaves under it, if it is needed.
    columns: Vec<Vec<Leaf>>,
    /// The rows of the file above the batch.
    rows_before: u64,
    rows_decoded: usize,
    rows_left: usize,
}

struct GroupRow<'a>(&'a Group, usize);

pub(crate) fn open(path: &Path, settings: &Settings) -> Result<Bill, BillError> {
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&File::open(path)?);
    let cut =
        |error| BillError::Parquet(format!("its end is missing or damaged ({error}); download it again"));
    let source = Source { path: path.to_owned(), metadata: metadata.map_err(cut)? };
    let fields = source.metadata.file_metadata().schema().get_fields();
    let columns =
        Columns::find(&Vec::from_iter(fields.iter().map(|field| field.name().to_owned())), settings)?;

    let groups = source.metadata.num_row_groups();
    let written = columns.amounts.iter().copied().chain(columns.date);
    let mut first = (groups > 0).then(|| source.group(0, written)).transpose()?;
    first.as_mut().map(Group::advance).transpose()?;
    let top: Vec<_> = first.iter().flat_map(Group::rows).collect();
    let layout = Arc::new(Layout::new(columns, Saved::default(), &top, settings));

    let (progress, mut indexes) = (Progress::default(), 0..groups);
    let take = move |index: &mut usize| Ok(indexes.next().map(|next| *index = next).is_some());
    let shared = (Arc::clone(&layout), progress.clone());
    let batches = ordered::start(threads(settings, MOST_THREADS), take, move |&index, output| {
        let (layout, progress) = &shared;
        source.read(index, layout, output)?;
        progress.add(source.metadata.row_group(index).compressed_size().unsigned_abs());
        Ok(())
    })?;
    Ok(Bill::new(batches, &layout.columns, progress, settings))
}

impl Source {
    fn read(&self, index: usize, layout: &Layout, output: &Output) -> Result<(), BillError> {
        let mut group = self.group(index, layout.columns.positions())?;
        while group.advance()? {
            let mut batch = layout.batch();
            group.rows().try_for_each(|row| layout.read(&row, &mut batch))?;
            if !output.send(batch) {
                break;
            }
        }
        Ok(())
    }

    fn group(&self, index: usize, positions: impl Iterator<Item = usize>) -> Result<Group, BillError> {
        // Copies of one handle would share their position in the file.
        let file = Arc::new(File::open(&self.path)?);
        let (schema, groups) = (self.metadata.file_metadata().schema_descr(), self.metadata.row_groups());
        let rows_left = usize::try_from(groups[index].num_rows()).map_err(ParquetError::from)?;
        let mut columns: Vec<_> = schema.root_schema().get_fields().iter().map(|_| Vec::new()).collect();
        for position in positions {
            let chunks = groups[index].columns().iter().enumerate();
            let own = chunks.filter(|&(leaf, _)| schema.get_column_root_idx(leaf) == position);
            columns[position] =
                own.map(|(_, chunk)| Leaf::open(&file, chunk, rows_left)).collect::<Result<_, _>>()?;
        }
        let rows_before =
            groups[..index].iter().fold(0, |rows: u64, group| rows.saturating_add_signed(group.num_rows()));
        Ok(Group { columns, rows_before, rows_decoded: 0, rows_left })
    }
}

impl Group {
    /// Decodes the next rows, and says whether there were any.
    fn advance(&mut self) -> Result<bool, BillError> {
        self.rows_before += self.rows_decoded as u64;
        self.rows_decoded = self.rows_left.min(ROWS_AT_ONCE);
        self.rows_left -= self.rows_decoded;
        for leaf in self.columns.iter_mut().flatten() {
            leaf.decode(self.rows_decoded).map_err(|error| {
                BillError::Parquet(format!("{error}, in {} after row {}", leaf.path(), self.rows_before))
            })?;
        }
        Ok(self.rows_decoded > 0)
    }

    fn rows(&self) -> impl Iterator<Item = GroupRow<'_>> {
        (0..self.rows_decoded).map(|row| GroupRow(self, row))
    }
}

impl Row for GroupRow<'_> {
    fn cell(&self, position: usize) -> Cell<'_> {
        let &Self(group, row) = self;
        match &group.columns[position][..] {
            [] => Cell::Text(""),
            [only] if !only.is_nested => only.cell(row),
            // A map, or a list of `{key, value}`.
            [one, other] if one.is_repeated() => {
                let (keys, values) =
                    if one.name().eq_ignore_ascii_case("value") { (other, one) } else { (one, other) };
                Cell::Tags(keys.texts(row).zip(values.texts(row)).collect())
            }
            fields => Cell::Tags(
                fields.iter().filter_map(|leaf| Some((leaf.name(), leaf.texts(row).next()?))).collect(),
            ),
        }
    }

    fn place(&self) -> Place {
        Place::Row(self.0.rows_before + self.1 as u64 + 1)
    }
}

impl From<ParquetError> for BillError {
    fn from(error: ParquetError) -> Self {
        Self::Parquet(error.to_string())
    }
}
