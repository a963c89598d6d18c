//! Bills in Parquet. Only the columns that are needed are read, a row group to a thread.

mod leaf;
mod schema;
mod value;

use std::io::{BufReader, Read};
use std::sync::Arc;

use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::reader::{ChunkReader, Length};
use roster_core::costs::Amount;

use self::leaf::Leaf;
use self::schema::{Column, Shape};
use super::ordered::{self, Job, Output, Reading};
use crate::cells::{Cell, Row};
use crate::input::{Progress, SharedFile};
use crate::rows::Saved;
use crate::{BillError, Place};

const ROWS_AT_ONCE: usize = 2048;
/// Each holds a page of every column, which can be many megabytes, and four keep the summing busy.
const MOST_THREADS: usize = 4;

struct Source {
    file: Arc<SharedFile>,
    metadata: ParquetMetaData,
    columns: Vec<Column>,
}

/// Some columns of one row group, with a batch of their rows decoded.
struct Group {
    /// For each column its leaves, if it is needed.
    columns: Vec<(Shape, Vec<Leaf>)>,
    /// The rows of the file above the batch.
    rows_before: u64,
    rows_decoded: usize,
    rows_left: usize,
}

struct GroupRow<'a>(&'a Group, usize);

pub(super) fn open(file: SharedFile, progress: Progress, job: Job<'_>) -> Result<Reading, BillError> {
    let cut =
        |error| BillError::Parquet(format!("its end is missing or damaged ({error}); download it again"));
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&file).map_err(cut)?;
    let columns = schema::columns(metadata.file_metadata().schema_descr());
    let mut reader = job.reader(&Vec::from_iter(columns.iter().map(|column| column.name.clone())))?;
    let source = Source { file: Arc::new(file), metadata, columns };

    let groups = source.metadata.num_row_groups();
    let mut first = (groups > 0).then(|| source.group(0, reader.positions_to_settle())).transpose()?;
    first.as_mut().map(Group::advance).transpose()?;
    reader.settle(&Vec::from_iter(first.iter().flat_map(Group::rows)), Saved::default(), job.settings)?;

    let (mut indexes, positions) = (0..groups, Vec::from_iter(reader.positions()));
    let take = move |index: &mut usize| Ok(indexes.next().map(|next| *index = next).is_some());
    Ok(ordered::start(job.threads(MOST_THREADS), reader, take, move |&index, output| {
        source.read(index, &positions, output)?;
        progress.add(source.metadata.row_group(index).compressed_size().unsigned_abs());
        Ok(())
    })?)
}

impl Source {
    fn read(&self, index: usize, positions: &[usize], output: &mut Output<'_, '_>) -> Result<(), BillError> {
        let mut group = self.group(index, positions.iter().copied())?;
        while group.advance()? {
            group.rows().try_for_each(|row| output.add(&row))?;
            if !output.send() {
                break;
            }
        }
        Ok(())
    }

    fn group(&self, index: usize, positions: impl Iterator<Item = usize>) -> Result<Group, BillError> {
        let groups = self.metadata.row_groups();
        let rows_left = usize::try_from(groups[index].num_rows()).map_err(ParquetError::from)?;
        let mut columns: Vec<_> = self.columns.iter().map(|column| (column.shape, Vec::new())).collect();
        for position in positions {
            let open = |&leaf: &usize| Leaf::open(&self.file, groups[index].column(leaf), rows_left);
            columns[position].1 = self.columns[position].leaves.iter().map(open).collect::<Result<_, _>>()?;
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
        for leaf in self.columns.iter_mut().flat_map(|(_, leaves)| leaves) {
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
    #[inline]
    fn cell(&self, position: usize) -> Cell<'_> {
        let &Self(group, row) = self;
        match &group.columns[position] {
            (Shape::Plain, leaves) => leaves.first().map_or(Cell::Text(""), |leaf| leaf.cell(row)),
            (shape, leaves) => nested(*shape, leaves, row),
        }
    }

    fn place(&self) -> Place {
        Place::Row(self.0.rows_before + self.1 as u64 + 1)
    }
}

fn nested(shape: Shape, leaves: &[Leaf], row: usize) -> Cell<'_> {
    match (shape, leaves) {
        (_, []) => Cell::Text(""),
        (Shape::Pairs, [keys, values]) => Cell::Tags(keys.texts(row).zip(values.texts(row)).collect()),
        (Shape::Amounts, [amounts]) => {
            let sum = amounts.cells(row).try_fold(Amount::ZERO, |sum, cell| match cell {
                Cell::Number(amount) => Ok(sum + amount),
                Cell::Text("") => Ok(sum),
                cell => {
                    let text = cell.text();
                    text.parse().map(|amount: Amount| sum + amount).map_err(|_| text)
                }
            });
            sum.map_or_else(Cell::from, Cell::Number)
        }
        _ => Cell::Tags(
            leaves.iter().filter_map(|leaf| Some((leaf.name(), leaf.texts(row).next()?))).collect(),
        ),
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::new(self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if start.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF("a page lies past the file's end".to_owned()));
        }
        let mut bytes = vec![0; length];
        self.at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

impl From<ParquetError> for BillError {
    fn from(error: ParquetError) -> Self {
        Self::Parquet(error.to_string())
    }
}
