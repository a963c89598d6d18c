//! The columns that were chosen, and their cells in a row.

use std::borrow::Cow;

use roster_core::Request;
use roster_table::text::{quoted, quoted_list, trim};
use roster_table::{Grid, Row};

use super::ColumnMapping;
use super::cell::Cell;
use super::choice::choose;
use super::claims::{Claim, Claims, claims, columns_called};
use super::error::FileError;
use super::field::Field;
use super::vocabulary::Holds;

pub(super) struct Columns<'a> {
    pub(super) grid: &'a Grid,
    /// Each attribute's name and column.
    pub(super) attributes: Vec<(&'a str, usize)>,
    chosen: Claims,
}

impl<'a> Columns<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        mappings: &[ColumnMapping],
        request: &'a Request,
    ) -> Result<Self, FileError> {
        let missing = |flag, name: &str, wanted: &str| FileError::NoSuchColumn {
            flag,
            name: name.to_owned(),
            wanted: quoted(wanted),
            header: grid.header.clone(),
        };
        let mut chosen = claims(&grid.header, mappings);
        for &ColumnMapping { field, ref header } in mappings {
            if let Some(wanted) = header.as_ref().filter(|_| !chosen.contains_key(&field)) {
                return Err(missing("--map", field.into(), wanted));
            }
        }
        let mut attributes = Vec::new();
        for (name, wanted) in &request.attributes {
            match columns_called(trim(wanted), &grid.header)[..] {
                [] => return Err(missing("--attribute", name, wanted)),
                [column] => attributes.push((name.as_str(), column)),
                _ => return Err(FileError::RivalAttributes { name: name.clone(), wanted: quoted(wanted) }),
            }
        }
        // Beside nothing but addresses, `Login` can only be what the sheet is for.
        let width = grid.header.iter().filter(|header| !trim(header).is_empty()).count();
        if request.only_fills && width == 2 && attributes.is_empty() {
            let logins = chosen.remove(&Field::AccountName);
            chosen.extend(logins.map(|logins| (Field::Github, logins)));
        }
        choose(&mut chosen, grid)?;
        Ok(Self { grid, attributes, chosen })
    }

    /// The field's columns, the one that counts most first.
    pub(super) fn of(&self, field: Field) -> &[Claim] {
        self.chosen.get(&field).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has(&self, field: Field) -> bool {
        !self.of(field).is_empty()
    }

    pub(super) fn holds(&self, field: Field, holds: Holds) -> bool {
        self.of(field).first().is_some_and(|claim| claim.meaning.holds == holds)
    }

    /// What the field's first column says in all the rows.
    pub(super) fn down(&self, field: Field) -> impl Iterator<Item = Cow<'a, str>> {
        self.of(field).iter().take(1).flat_map(|claim| claim.texts(self.grid))
    }

    pub(super) fn header(&self, claim: Claim) -> &'a str {
        &self.grid.header[claim.column]
    }

    /// Every column that is read, with its field.
    pub(super) fn all(&self) -> impl Iterator<Item = (Field, Claim)> {
        self.chosen.iter().flat_map(|(&field, claims)| claims.iter().map(move |&claim| (field, claim)))
    }

    /// The columns that have a header and are not read.
    pub(super) fn unused(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_used = |column| {
            self.all().any(|(_, claim)| claim.column == column)
                || self.attributes.iter().any(|&(_, at)| at == column)
        };
        let headers = self.grid.header.iter().map(|header| trim(header)).enumerate();
        headers.filter(move |&(column, header)| !header.is_empty() && !is_used(column))
    }

    /// The cell in the field's first column, as written.
    pub(super) fn raw<'r>(&self, field: Field, row: &'r Row) -> &'r str {
        self.of(field).first().map_or("", |claim| row.cell(claim.column))
    }

    /// What the field's columns say, leaving out the blank ones.
    pub(super) fn texts<'r>(&self, field: Field, row: &'r Row) -> impl Iterator<Item = Cow<'r, str>> {
        self.of(field).iter().filter_map(move |claim| Cell::read(field, row.cell(claim.column)).text())
    }

    pub(super) fn text<'r>(&self, field: Field, row: &'r Row) -> Option<Cow<'r, str>> {
        self.texts(field, row).next()
    }

    /// Says which columns were used, and which were not.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let fields = self.all().map(|(field, claim)| (field.into(), claim.column));
        let used = fields.chain(self.attributes.iter().copied()).map(|(name, column)| {
            match trim(&self.grid.header[column]) {
                header if header == name => header.to_owned(),
                header => format!("{} as {name}", quoted(header)),
            }
        });
        let used = format!("Columns used: {}.", used.collect::<Vec<_>>().join(", "));
        let unused = quoted_list(self.unused().map(|(_, header)| header));
        [used].into_iter().chain((!unused.is_empty()).then(|| format!("Columns not used: {unused}.")))
    }
}
