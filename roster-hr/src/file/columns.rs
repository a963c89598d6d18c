//! Which column holds which field.

use std::collections::BTreeMap;

use roster_table::text::{quoted, quoted_list, trim, word, words};

use super::ColumnMapping;
use super::error::FileError;
use super::field::{Field, Meaning};

/// A header, with the column that was chosen for each field.
pub(super) struct Columns {
    header: Vec<String>,
    chosen: BTreeMap<Field, usize>,
}

impl Columns {
    /// Whether a row names both an id and a name.
    pub(super) fn is_header(cells: &[String], mappings: &[ColumnMapping]) -> bool {
        let claims = claims(cells, mappings);
        let has = |field| claims.contains_key(&field);
        (has(Field::Id) || has(Field::EmployeeNo))
            && (has(Field::Name) || has(Field::FirstName) && has(Field::LastName))
    }

    pub(super) fn new(header: &[String], mappings: &[ColumnMapping]) -> Result<Self, FileError> {
        let mut claims = claims(header, mappings);
        for ColumnMapping { field, header: wanted } in mappings {
            if let Some(wanted) = wanted.as_ref().filter(|_| !claims.contains_key(field)) {
                let columns = quoted_list(header);
                return Err(FileError::NoSuchColumn { field: *field, header: quoted(wanted), columns });
            }
        }
        if claims.contains_key(&Field::Name) {
            claims.retain(|field, _| !matches!(field, Field::FirstName | Field::LastName));
        }
        let mut chosen = BTreeMap::new();
        for (field, columns) in claims {
            let [column] = columns[..] else {
                let headers = quoted_list(columns.iter().map(|&column| &header[column]));
                return Err(FileError::RivalColumns { field, headers });
            };
            chosen.insert(field, column);
        }
        if let Some(&number) = chosen.get(&Field::EmployeeNo) {
            chosen.entry(Field::Id).or_insert(number);
        }
        Ok(Self { header: header.to_vec(), chosen })
    }

    pub(super) fn header(&self) -> &[String] {
        &self.header
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.chosen.contains_key(&field)
    }

    /// The field's cell among `cells`, which is empty if the file has no such column.
    pub(super) fn cell<'a>(&self, field: Field, cells: &'a [String]) -> &'a str {
        self.chosen.get(&field).and_then(|&column| cells.get(column)).map_or("", String::as_str)
    }

    /// Whether the field's header is one of those in `list`.
    pub(super) fn is_headed(&self, field: Field, list: &str) -> bool {
        let header = word(self.cell(field, &self.header));
        words(list).any(|word| word == header)
    }

    /// Says which columns were used, and which were not.
    pub(super) fn notes(&self) -> Vec<String> {
        let used = self.chosen.iter().map(|(field, &column)| match trim(&self.header[column]) {
            header if header == field.name() => header.to_owned(),
            header => format!("{} as {field}", quoted(header)),
        });
        let mut notes = vec![format!("Columns used: {}.", used.collect::<Vec<_>>().join(", "))];
        let unused = self.header.iter().enumerate().filter(|(column, header)| {
            !trim(header).is_empty() && !self.chosen.values().any(|chosen| chosen == column)
        });
        let unused = quoted_list(unused.map(|(_, header)| header));
        if !unused.is_empty() {
            notes.push(format!("Columns not used: {unused}."));
        }
        notes
    }
}

/// The columns with the best claim to each field. A mapping settles both its field and its column.
fn claims(header: &[String], mappings: &[ColumnMapping]) -> BTreeMap<Field, Vec<usize>> {
    let mut claims = BTreeMap::new();
    for mapping in mappings {
        let columns = mapping.header.as_ref().map(|wanted| columns_called(wanted, header));
        claims.extend(columns.filter(|columns| !columns.is_empty()).map(|columns| (mapping.field, columns)));
    }
    let mut ranked = BTreeMap::<Field, BTreeMap<usize, Vec<usize>>>::new();
    for (column, cell) in header.iter().enumerate() {
        if let Some(Meaning { field, rank }) = Meaning::of(cell)
            && !mappings.iter().any(|mapping| mapping.field == field)
            && !claims.values().any(|columns| columns.binary_search(&column).is_ok())
        {
            ranked.entry(field).or_default().entry(rank).or_default().push(column);
        }
    }
    claims.extend(ranked.into_iter().filter_map(|(field, mut ranks)| Some((field, ranks.pop_first()?.1))));
    claims
}

/// The exact spelling goes first, so that a mapping can choose between `Email` and `E-mail`.
fn columns_called(wanted: &str, header: &[String]) -> Vec<usize> {
    let exact: Vec<_> = (0..header.len()).filter(|&column| trim(&header[column]) == wanted).collect();
    if !exact.is_empty() {
        return exact;
    }
    let wanted = word(wanted);
    (0..header.len()).filter(|&column| word(&header[column]) == wanted).collect()
}
