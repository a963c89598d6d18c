//! One column of plain values, as Parquet stores it.

use std::sync::Arc;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::{ColumnDescPtr, ColumnPath};

use super::value::{self, Meaning};
use crate::cells::Cell;
use crate::input::SharedFile;

/// A column, with a batch of its rows decoded.
pub(super) struct Leaf {
    column: ColumnDescPtr,
    values: Box<dyn Values>,
    /// For each place in the rows, which of the `values` is there, or `None` for null.
    places: Vec<Option<u32>>,
    /// Where each row starts in `places`, and where the last ends, if a row can have several.
    starts: Vec<usize>,
}

/// The values that are not null, of whichever type.
trait Values {
    /// Moves on to the next rows. It gives their number, and their levels of definition and of repetition.
    fn decode(&mut self, rows: usize) -> Result<(usize, Vec<i16>, Vec<i16>)>;

    fn cell(&self, index: usize) -> Cell<'_>;
}

struct Typed<T: DataType, F> {
    reader: ColumnReaderImpl<T>,
    values: Vec<T::T>,
    to_cell: F,
}

impl Leaf {
    pub(super) fn open(file: &Arc<SharedFile>, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self> {
        let pages = SerializedPageReader::new(Arc::clone(file), chunk, rows, None)?;
        let column = chunk.column_descr_ptr();
        let meaning = Meaning::of(&column);
        let values = match get_column_reader(Arc::clone(&column), Box::new(pages)) {
            ColumnReader::BoolColumnReader(reader) => typed(reader, |truth| Cell::Owned(truth.to_string())),
            ColumnReader::Int32ColumnReader(reader) => {
                typed(reader, move |&number| meaning.integer(number.into()))
            }
            ColumnReader::Int64ColumnReader(reader) => typed(reader, move |&number| meaning.integer(number)),
            ColumnReader::Int96ColumnReader(reader) => typed(reader, |time| Cell::Time(time.to_seconds())),
            ColumnReader::FloatColumnReader(reader) => typed(reader, |number| value::float(number)),
            ColumnReader::DoubleColumnReader(reader) => typed(reader, |number| value::float(number)),
            ColumnReader::ByteArrayColumnReader(reader) => {
                typed(reader, move |bytes| meaning.bytes(bytes.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                typed(reader, move |bytes| meaning.bytes(bytes.data()))
            }
        };
        Ok(Self { column, values, places: Vec::new(), starts: Vec::new() })
    }

    /// Moves on to the next `rows` rows.
    pub(super) fn decode(&mut self, rows: usize) -> Result<()> {
        let (found, definitions, repetitions) = self.values.decode(rows)?;
        if found != rows {
            return Err(ParquetError::EOF("some values are missing".to_owned()));
        }
        let mut indexes = 0..;
        self.places.clear();
        match self.column.max_def_level() {
            0 => self.places.extend(indexes.take(rows).map(Some)),
            full => {
                self.places.extend(definitions.iter().map(|&level| (level == full).then(|| indexes.next())?))
            }
        }
        self.starts.clear();
        self.starts.extend((0..).zip(repetitions).filter(|&(_, level)| level == 0).map(|(start, _)| start));
        self.starts.push(self.places.len());
        Ok(())
    }

    pub(super) fn path(&self) -> &ColumnPath {
        self.column.path()
    }

    pub(super) fn name(&self) -> &str {
        self.column.name()
    }

    /// The value in one place, which is the row's own number if the column is not repeated.
    #[inline]
    pub(super) fn cell(&self, place: usize) -> Cell<'_> {
        self.places[place].map_or(Cell::Text(""), |index| self.values.cell(index as usize))
    }

    /// The row's values.
    pub(super) fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        let is_repeated = self.column.max_rep_level() > 0;
        let places = if is_repeated { self.starts[row]..self.starts[row + 1] } else { row..row + 1 };
        places.map(|place| self.cell(place))
    }

    /// The same, of which those that are not text are empty.
    pub(super) fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        self.cells(row).map(|cell| if let Cell::Text(text) = cell { text } else { "" })
    }
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    to_cell: impl Fn(&T::T) -> Cell<'_> + 'static,
) -> Box<dyn Values> {
    Box::new(Typed { reader, values: Vec::new(), to_cell })
}

impl<T: DataType, F: Fn(&T::T) -> Cell<'_>> Values for Typed<T, F> {
    fn decode(&mut self, rows: usize) -> Result<(usize, Vec<i16>, Vec<i16>)> {
        let (mut definitions, mut repetitions) = (Vec::new(), Vec::new());
        self.values.clear();
        let (found, ..) = self.reader.read_records(
            rows,
            Some(&mut definitions),
            Some(&mut repetitions),
            &mut self.values,
        )?;
        Ok((found, definitions, repetitions))
    }

    fn cell(&self, index: usize) -> Cell<'_> {
        (self.to_cell)(&self.values[index])
    }
}
