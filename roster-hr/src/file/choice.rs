//! Choosing among the columns that could hold a field, by what is in them.

use std::borrow::Cow;
use std::collections::HashSet;

use roster_table::Grid;
use roster_table::text::word;

use super::cell::Cell;
use super::claims::{Claim, Claims, IDS};
use super::dates::is_date;
use super::error::FileError;
use super::field::Field;
use super::findings::flag;
use super::vocabulary::{Holds, YES_IS_GONE};

/// The fields of which every column is read, and the first is the one that counts most.
const SEVERAL: [Field; 5] =
    [Field::Email, Field::Manager, Field::Status, Field::AccountId, Field::AccountName];

/// Leaves each field with the columns to read it from.
pub(super) fn choose(claims: &mut Claims, grid: &Grid) -> Result<(), FileError> {
    let ids: HashSet<_> = of(claims, &IDS).flat_map(|claim| texts(grid, claim)).map(|id| word(&id)).collect();
    // `Activated` may be a yes or a no, or the day on which it happened.
    if let Some(statuses) = claims.get_mut(&Field::Status) {
        statuses.retain(|&claim| {
            claim.is_mapped || !texts(grid, claim).next().is_some_and(|text| is_date(&text))
        });
    }
    claims.retain(|_, claims| !claims.is_empty());
    take_given_names(claims, grid);

    let has_name = claims.contains_key(&Field::Name);
    for (&field, claims) in claims.iter_mut() {
        let tells = |&claim: &Claim| match (field, claim.meaning.holds) {
            // An empty column of these says that nobody has left.
            (Field::TerminationDate, _) | (Field::Status, Holds::Words(YES_IS_GONE)) => true,
            (Field::Email, _) => texts(grid, claim).any(|text| text.contains('@')),
            (Field::Manager, Holds::Ids) => texts(grid, claim).any(|text| ids.contains(&word(&text))),
            _ => texts(grid, claim).next().is_some(),
        };
        // A title yields to nothing, since the next column is likely to hold Ms or Dr.
        if claims.len() > 1 && field != Field::Title && claims.iter().any(tells) {
            claims.retain(tells);
        }
        let is_optional = matches!(
            field,
            Field::PreferredName | Field::AccountId | Field::AccountName | Field::AccountType
        ) || has_name && matches!(field, Field::FirstName | Field::LastName);
        if !is_optional {
            refuse_rivals(field, claims, grid)?;
        }
    }
    choose_id(claims, grid)?;
    for (field, claims) in claims.iter_mut().filter(|(field, _)| !SEVERAL.contains(field)) {
        let is_level = |claim: &&Claim| *field == Field::Department && claim.meaning.holds == Holds::Level;
        claims.truncate(claims.iter().take_while(is_level).count().max(1));
    }
    Ok(())
}

/// The id is the first of [`IDS`] that anybody has. The others may be what the managers are named by.
fn choose_id(claims: &mut Claims, grid: &Grid) -> Result<(), FileError> {
    let mut ids: Vec<_> = of(claims, &IDS).collect();
    if ids.is_empty() {
        return Ok(());
    }
    let first = ids.iter().position(|&claim| claim.is_mapped || texts(grid, claim).next().is_some());
    ids.drain(..first.unwrap_or(0));
    refuse_rivals(Field::Id, &ids, grid)?;
    claims.insert(Field::Id, vec![ids.remove(0)]);
    ids.retain(|claim| claim.meaning.field != Field::EmployeeNo);
    claims.insert(Field::AccountId, ids);
    Ok(())
}

/// `Name` beside `Surname` is the given name, unless it holds the surname too.
fn take_given_names(claims: &mut Claims, grid: &Grid) {
    let first = |field| claims.get(&field).map(|claims| claims[0]);
    let (Some(name), Some(last), None) =
        (first(Field::Name), first(Field::LastName), first(Field::FirstName))
    else {
        return;
    };
    let pairs =
        grid.column(name.column).zip(grid.column(last.column)).filter(|(_, last)| !word(last).is_empty());
    let lacks = |(name, last): &(&str, &str)| {
        // A name in another script than the surname is no part of the same name.
        let is_alike =
            name.chars().any(|c| c.is_ascii_alphabetic()) == last.chars().any(|c| c.is_ascii_alphabetic());
        is_alike && last.contains(char::is_alphabetic) && !word(name).contains(&word(last))
    };
    if name.meaning.holds == Holds::NameOrGivenName && pairs.clone().filter(lacks).count() * 2 > pairs.count()
    {
        claims.remove(&Field::Name);
        claims.insert(Field::FirstName, vec![name]);
    }
}

fn refuse_rivals(field: Field, claims: &[Claim], grid: &Grid) -> Result<(), FileError> {
    let place = |claim: &Claim| (claim.meaning.field, claim.meaning.rank);
    let rivals = claims.iter().take_while(|claim| place(claim) == place(&claims[0]));
    let headers: Vec<_> = rivals.map(|claim| grid.header[claim.column].clone()).collect();
    match &headers[..] {
        [first, second, ..] => {
            let flags = format!("{} or {}", flag(field, first), flag(field, second));
            Err(FileError::RivalColumns { field, flags, headers })
        }
        _ => Ok(()),
    }
}

fn of<'a>(claims: &'a Claims, fields: &'a [Field]) -> impl Iterator<Item = Claim> + 'a {
    fields.iter().filter_map(|field| claims.get(field)).flatten().copied()
}

/// The cells of a column that are not blank.
pub(super) fn texts(grid: &Grid, claim: Claim) -> impl Iterator<Item = Cow<'_, str>> {
    grid.column(claim.column).filter_map(move |cell| Cell::read(claim.meaning.field, cell).text())
}
