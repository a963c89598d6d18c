//! Which columns could hold which field, going by the header alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use roster_table::Grid;
use roster_table::text::{trim, word, words};

use super::ColumnMapping;
use super::cell::Cell;
use super::field::Field;
use super::vocabulary::{HEADERS, Holds};

/// The columns that could hold each field, the likeliest first.
pub(super) type Claims = BTreeMap<Field, Vec<Claim>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub(super) column: usize,
    pub(super) meaning: Meaning,
    /// Whether `--map` named the column, which then yields to no other.
    pub(super) is_mapped: bool,
}

/// What a header stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub(super) field: Field,
    pub(super) holds: Holds,
    /// The header's line in the vocabulary, and then its level, if it is one.
    pub(super) rank: (usize, usize),
}

/// A mapping settles its field. It also takes its column from any other field, unless it is the id's.
pub(super) fn claims(header: &[String], mappings: &[ColumnMapping]) -> Claims {
    let mut claims = Claims::new();
    let mut meanings: Vec<_> = header.iter().map(|cell| Meaning::of(cell)).collect();
    for &ColumnMapping { field, header: ref wanted } in mappings {
        for column in wanted.iter().flat_map(|wanted| columns_called(wanted, header)) {
            let usual = meanings[column].take_if(|_| field != Field::Id);
            let holds = usual.filter(|usual| usual.field == field).map_or(Holds::Plain, |usual| usual.holds);
            let claims = claims.entry(field).or_default();
            if claims.iter().all(|claim| claim.column != column) {
                claims.push(Claim {
                    column,
                    meaning: Meaning { field, holds, rank: (0, 0) },
                    is_mapped: true,
                });
            }
        }
    }
    let id_is_mapped = claims.contains_key(&Field::Id);
    for (column, mut meaning) in
        meanings.into_iter().enumerate().filter_map(|(at, meaning)| Some((at, meaning?)))
    {
        // Managers may still be named by the usual id.
        if meaning.field == Field::Id && id_is_mapped {
            meaning.field = Field::AccountId;
        }
        if mappings.iter().all(|mapping| mapping.field != meaning.field) {
            claims.entry(meaning.field).or_default().push(Claim { column, meaning, is_mapped: false });
        }
    }
    claims.values_mut().for_each(|claims| claims.sort_by_key(|claim| claim.meaning.rank));
    claims
}

/// The fields that can be the id, in order.
pub(super) const IDS: [Field; 3] = [Field::Id, Field::EmployeeNo, Field::AccountId];

pub(super) fn has_id(claims: &Claims) -> bool {
    IDS.iter().any(|field| claims.contains_key(field))
}

pub(super) fn has_name(claims: &Claims) -> bool {
    let has = |field| claims.contains_key(&field);
    has(Field::Name) || has(Field::FirstName) && has(Field::LastName)
}

/// A header names an id and a name. In a file that `only_fills`, an id or an e-mail and any other column will do.
pub(super) fn is_header(cells: &[String], mappings: &[ColumnMapping], only_fills: bool) -> bool {
    let claims = claims(cells, mappings);
    if only_fills {
        let filled = cells.iter().filter(|cell| !trim(cell).is_empty());
        filled.count() > 1 && (has_id(&claims) || claims.contains_key(&Field::Email))
    } else {
        has_id(&claims) && has_name(&claims)
    }
}

/// The exact spelling goes first, so that a mapping can choose between `Email` and `E-mail`.
pub(super) fn columns_called(wanted: &str, header: &[String]) -> Vec<usize> {
    let exact: Vec<_> = (0..header.len()).filter(|&column| trim(&header[column]) == wanted).collect();
    if !exact.is_empty() {
        return exact;
    }
    let wanted = word(wanted);
    (0..header.len()).filter(|&column| word(&header[column]) == wanted).collect()
}

impl Claim {
    /// The cells of the column that are not blank.
    pub(super) fn texts(self, grid: &Grid) -> impl Iterator<Item = Cow<'_, str>> {
        grid.column(self.column).filter_map(move |cell| Cell::read(self.meaning.field, cell).text())
    }
}

impl Meaning {
    /// Recognises a header, also one that is marked as required or is in two languages (`姓名 Name`).
    pub(super) fn of(header: &str) -> Option<Self> {
        let header = word(&header.to_lowercase().replace("必填", "").replace("required", ""));
        MEANINGS.get(&header).copied().or_else(|| {
            let (english, chinese): (String, String) = header.chars().partition(char::is_ascii);
            let (english, chinese) = (MEANINGS.get(&english)?, MEANINGS.get(&chinese)?);
            // `工号` is usually glossed as "Employee ID".
            let is_gloss = english.field == Field::Id && IDS.contains(&chinese.field);
            (english.field == chinese.field || is_gloss).then_some(*chinese)
        })
    }
}

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    const NUMERALS: [&str; 2] = ["123456789", "一二三四五六七八九"];
    let mut meanings = HashMap::new();
    for (line, &(field, holds, list)) in HEADERS.iter().enumerate() {
        let mut add = |list: &str, level| {
            meanings.extend(words(list).map(|word| (word, Meaning { field, holds, rank: (line, level) })));
        };
        if holds == Holds::Level {
            let numerals = NUMERALS.iter().flat_map(|numerals| numerals.chars().enumerate());
            numerals.for_each(|(level, numeral)| add(&list.replace('#', &numeral.to_string()), level));
        } else {
            add(list, 0);
        }
    }
    meanings
});

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_field_is_recognised_by_its_own_name() {
        for &field in Field::VARIANTS {
            assert_eq!(Meaning::of(field.into()).map(|meaning| meaning.field), Some(field));
        }
    }
}
