//! The columns that were chosen, and their cells in a row.

use std::borrow::Cow;

use roster_core::Request;
use roster_table::text::{quoted, quoted_list, trim};
use roster_table::{Grid, Row};

use super::cell::Cell;
use super::choice::choose;
use super::claims::{Basis, Claim, Claims, Mappings, claims, columns_called};
use super::error::FileError;
use super::field::{Field, NAMES};
use super::settings::ColumnMapping;
use super::vocabulary::Holds;

pub(super) struct Columns<'a> {
    pub(super) grid: &'a Grid,
    /// Each attribute's name and column.
    pub(super) attributes: Vec<(&'a str, usize)>,
    chosen: Claims,
    /// A likelier column than the id's, which is blank for everybody.
    blank_id: Option<Claim>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        mappings: &Mappings<'_>,
        request: &'a Request,
    ) -> Result<Self, FileError> {
        let missing = |flag, name: &str, wanted: &str| FileError::NoSuchColumn {
            flag,
            name: name.to_owned(),
            wanted: quoted(wanted),
            header: grid.header.clone(),
        };
        let mut chosen = claims(&grid.header, mappings);
        for &&ColumnMapping { field, ref header } in &mappings.named {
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
        if request.only_fills && width == 2 && attributes.is_empty() && !chosen.contains_key(&Field::Github) {
            let logins = chosen.remove(&Field::AccountName);
            chosen.extend(logins.map(|logins| (Field::Github, logins)));
        }
        let blank_id = choose(&mut chosen, grid)?;
        // Somebody named that column for a reason, so it does not go unread without their word.
        if let Some(gone) = mappings.gone.iter().find(|gone| !chosen.contains_key(&gone.field)) {
            let wanted = quoted(gone.header.as_deref().unwrap_or_default());
            return Err(FileError::GoneColumn { field: gone.field, wanted, header: grid.header.clone() });
        }
        Ok(Self { grid, attributes, chosen, blank_id })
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

    /// The headers for the next sync to keep to. A column that has never told anything was no choice.
    pub(super) fn choices(&self) -> impl Iterator<Item = (Field, &'a str)> {
        let firsts = self.chosen.iter().filter_map(|(&field, claims)| Some((field, *claims.first()?)));
        let is_choice = |&(field, claim): &(Field, Claim)| match claim.basis {
            Basis::Mapped => false,
            Basis::Kept => true,
            Basis::Header => field != Field::AccountId && claim.texts(self.grid).next().is_some(),
        };
        firsts.filter(is_choice).map(|(field, claim)| (field, trim(self.header(claim))))
    }

    /// Says which columns of the last sync have gone, and why an unlikely column is the id.
    pub(super) fn surprises(&self, mappings: &Mappings<'_>) -> Vec<String> {
        let first = |field| self.of(field).first().map(|&claim| quoted(self.header(claim)));
        let mapped = mappings.gone.iter().filter_map(|gone| Some((&gone.field, gone.header.as_ref()?)));
        let gone = mapped
            .chain(mappings.chosen)
            .filter(|(_, old)| columns_called(old, &self.grid.header).is_empty());
        let gone = gone.map(|(&field, old)| {
            let now = first(field).map_or("is not read".to_owned(), |new| format!("is read from {new}"));
            format!("The column {} of the last sync has gone, so {field} {now}.", quoted(old))
        });
        let stand_in = self.blank_id.zip(first(Field::Id)).map(|(blank, id)| {
            format!(
                "{id} is the id, and stays so, because {} is blank for everybody.",
                quoted(self.header(blank))
            )
        });
        gone.chain(stand_in).collect()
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

    /// Whether the row gives something beyond an id and names, such as a department or a title.
    pub(super) fn has_details(&self, row: &Row) -> bool {
        let id = self.text(Field::Id, row);
        let mut fields = self.all().map(|(field, _)| field).filter(|field| !NAMES.contains(field));
        fields.any(|field| self.text(field, row).is_some_and(|text| Some(text) != id))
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
