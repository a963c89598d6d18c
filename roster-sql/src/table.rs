//! How a table is declared. Its reads, its writes and the check of its shape all follow from that.

use crate::cell::Stored;
use crate::{Cell, Kind};

/// A table whose rows the core calls `R`.
pub(crate) struct Table<R: 'static> {
    pub(crate) name: &'static str,
    pub(crate) columns: &'static [Column<R>],
    /// The primary key. With none given it is `id`, which the database assigns and `columns` leaves out.
    pub(crate) key: &'static [&'static str],
    /// The unique columns whose values can pass from one row to another.
    pub(crate) unique: &'static [&'static str],
}

/// A column, and the part of an `R` that it holds.
pub(crate) struct Column<R> {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) get: fn(&R) -> Cell,
    pub(crate) set: fn(&mut R, Cell) -> Result<(), String>,
}

/// Lists columns: `name` for a field so called, `name = path.to.field`, or `{ any Column }`.
macro_rules! columns {
    (@one { $column:expr }) => { $column };
    (@one $name:ident) => { columns!(@one $name = $name) };
    (@one $name:ident = $($field:ident).+) => {
        $crate::table::Column::of_field(
            stringify!($name),
            |row| &row.$($field).+,
            |row| $crate::cell::Stored::to_cell(&row.$($field).+),
            |row, cell| $crate::cell::Stored::from_cell(cell).map(|value| row.$($field).+ = value),
        )
    };
    ($($name:tt $(= $($field:ident).+)?),+ $(,)?) => { &[$(columns!(@one $name $(= $($field).+)?)),+] };
}
pub(crate) use columns;

impl<R> Column<R> {
    /// The second argument serves only to name the field's type.
    pub(crate) const fn of_field<T: Stored>(
        name: &'static str,
        _: fn(&R) -> &T,
        get: fn(&R) -> Cell,
        set: fn(&mut R, Cell) -> Result<(), String>,
    ) -> Self {
        Self { name, kind: T::KIND, get, set }
    }
}

impl<R: Stored> Column<R> {
    /// The column of a row that is one value.
    pub(crate) const fn whole(name: &'static str) -> Self {
        Self {
            name,
            kind: R::KIND,
            get: R::to_cell,
            set: |row, cell| R::from_cell(cell).map(|value| *row = value),
        }
    }
}

/// A table's name and the columns that roster needs it to have.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) table: &'static str,
    pub(crate) columns: Vec<(&'static str, Kind)>,
}

impl<R> Table<R> {
    /// A table whose rows the database numbers.
    pub(crate) const fn numbered(name: &'static str, columns: &'static [Column<R>]) -> Self {
        Self { name, columns, key: &[], unique: &[] }
    }

    pub(crate) fn shape(&self) -> Shape {
        let id = self.key.is_empty().then_some(("id", Kind::Integer));
        let columns = self.columns.iter().map(|column| (column.name, column.kind));
        Shape { table: self.name, columns: id.into_iter().chain(columns).collect() }
    }

    /// Each column's name, and what `row` has for it.
    pub(crate) fn cells<'a>(&self, row: &'a R) -> impl Iterator<Item = (&'static str, Cell)> + use<'a, R> {
        self.columns.iter().map(|column| (column.name, (column.get)(row)))
    }

    /// Builds a row from the cells of its [shape](Self::shape), with the `id` if the database assigned one.
    pub(crate) fn read(
        &self,
        cells: &mut dyn Iterator<Item = Result<Cell, String>>,
    ) -> Result<(i64, R), String>
    where
        R: Default,
    {
        let id = if self.key.is_empty() { cells.next() } else { None };
        let id = id.map_or(Ok(0), |cell| i64::from_cell(cell?))?;
        let mut row = R::default();
        for (column, cell) in self.columns.iter().zip(cells) {
            // The key's columns come first, so they have been read by now.
            cell.and_then(|cell| (column.set)(&mut row, cell)).map_err(|reason| {
                let (name, key) = (column.name, self.describe(id, &row));
                format!("{name} cannot be read where {key} ({reason}); mend it with SQL")
            })?;
        }
        Ok((id, row))
    }

    fn describe(&self, id: i64, row: &R) -> String {
        let key = self.cells(row).filter(|(name, _)| self.key.contains(name)).map(|cell| match cell {
            (name, Cell::Integer(number)) => format!("{name} = {number}"),
            (name, Cell::Text(text)) => format!("{name} = {text:?}"),
            (name, other) => format!("{name} = {other:?}"),
        });
        key.reduce(|all, next| format!("{all} and {next}")).unwrap_or_else(|| format!("id = {id}"))
    }
}
