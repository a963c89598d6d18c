//! Which columns could hold which field, going by the header alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use roster_table::Grid;
use roster_table::text::{trim, word, words};

use super::cell::Cell;
use super::field::Field;
use super::settings::ColumnMapping;
use super::vocabulary::{HEADERS, Holds};

/// The columns that could hold each field, the likeliest first.
pub(super) type Claims = BTreeMap<Field, Vec<Claim>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub(super) column: usize,
    pub(super) meaning: Meaning,
    pub(super) basis: Basis,
}

/// Why a column is taken for a field, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// `--map` named it, so that no other column is looked at.
    Mapped,
    /// The last sync chose it, so that it stays the first whatever is in the others.
    Kept,
    Header,
}

/// What is known of the columns before the header is looked at.
pub(super) struct Mappings<'a> {
    pub(super) named: Vec<&'a ColumnMapping>,
    /// The stored mappings whose column is no longer there.
    pub(super) gone: Vec<&'a ColumnMapping>,
    /// The headers that the last sync chose.
    pub(super) chosen: &'a BTreeMap<Field, String>,
}

impl Mappings<'_> {
    pub(super) const NONE: Self = Self { named: Vec::new(), gone: Vec::new(), chosen: &BTreeMap::new() };

    pub(super) fn names(&self, field: Field) -> bool {
        self.named.iter().any(|mapping| mapping.field == field)
    }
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
pub(super) fn claims(header: &[String], mappings: &Mappings<'_>) -> Claims {
    let mut claims = Claims::new();
    let mut meanings: Vec<_> = header.iter().map(|cell| Meaning::of(cell)).collect();
    let named =
        mappings.named.iter().filter_map(|named| Some((named.field, named.header.as_ref()?, Basis::Mapped)));
    let kept = mappings.chosen.iter().map(|(&field, wanted)| (field, wanted, Basis::Kept));
    for (field, wanted, basis) in named.chain(kept) {
        for column in columns_called(wanted, header) {
            let claims = claims.entry(field).or_default();
            // A mapping may have taken a kept column for another field.
            let is_taken = basis == Basis::Kept && field != Field::Id && meanings[column].is_none();
            if !is_taken && claims.iter().all(|claim| claim.column != column) {
                let usual =
                    meanings[column].take_if(|_| field != Field::Id).filter(|usual| usual.field == field);
                let plain = Meaning { field, holds: Holds::Plain, rank: (0, 0) };
                claims.push(Claim { column, meaning: usual.unwrap_or(plain), basis });
            }
        }
    }
    claims.retain(|_, claims| !claims.is_empty());
    let id_is_settled = claims.contains_key(&Field::Id);
    for (column, mut meaning) in
        meanings.into_iter().enumerate().filter_map(|(at, meaning)| Some((at, meaning?)))
    {
        // Managers may still be named by the usual id.
        if meaning.field == Field::Id && id_is_settled {
            meaning.field = Field::AccountId;
        }
        if !mappings.names(meaning.field) {
            let claims = claims.entry(meaning.field).or_default();
            // The levels of a path are kept together.
            let is_level = |meaning: Meaning| meaning.holds == Holds::Level;
            let level = claims.first().filter(|first| is_level(first.meaning) && is_level(meaning));
            claims.push(Claim { column, meaning, basis: level.map_or(Basis::Header, |level| level.basis) });
        }
    }
    claims.values_mut().for_each(|claims| claims.sort_by_key(Claim::place));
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
pub(super) fn is_header(cells: &[String], mappings: &Mappings<'_>, only_fills: bool) -> bool {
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
    /// Of two claims to one field, the one with the lesser place wins.
    pub(super) fn place(&self) -> (Basis, (usize, usize)) {
        (self.basis, if self.basis == Basis::Mapped { (0, 0) } else { self.meaning.rank })
    }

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
