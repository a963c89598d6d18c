//! Choosing among the columns that could hold a field, by what is in them.

use std::collections::HashSet;

use roster_table::Grid;
use roster_table::text::word;

use super::claims::{Basis, Claim, Claims, IDS};
use super::dates::is_date;
use super::error::FileError;
use super::field::Field;
use super::findings::flag;
use super::vocabulary::{Holds, YES_IS_GONE};

/// The fields of which every column is read, and the first is the one that counts most.
const SEVERAL: [Field; 5] =
    [Field::Email, Field::Manager, Field::Status, Field::AccountId, Field::AccountName];

/// The fields that add little, so that any of several columns will do.
const MINOR: [Field; 4] = [Field::PreferredName, Field::AccountId, Field::AccountName, Field::AccountType];

/// Leaves each field with the columns to read it from. Gives the column that would be the id, were it not blank.
pub(super) fn choose(claims: &mut Claims, grid: &Grid) -> Result<Option<Claim>, FileError> {
    // `Activated` may hold a yes or a no, or the day on which it happened.
    let holds_dates = |claim: &Claim| claim.texts(grid).next().is_some_and(|text| is_date(&text));
    claims
        .entry(Field::Status)
        .or_default()
        .retain(|claim| claim.basis != Basis::Header || !holds_dates(claim));
    claims.retain(|_, claims| !claims.is_empty());
    take_name_as(Field::FirstName, Field::LastName, claims, grid);
    take_name_as(Field::LastName, Field::FirstName, claims, grid);
    drop_idle(claims, grid);

    let is_spare =
        |field| claims.contains_key(&Field::Name) && matches!(field, Field::FirstName | Field::LastName);
    for (&field, rivals) in
        claims.iter().filter(|&(&field, _)| field != Field::Id && !MINOR.contains(&field) && !is_spare(field))
    {
        refuse_rivals(field, rivals, grid)?;
    }
    let passed_over = choose_id(claims, grid)?;
    for (field, claims) in claims.iter_mut().filter(|(field, _)| !SEVERAL.contains(field)) {
        let is_level = |claim: &&Claim| *field == Field::Department && claim.meaning.holds == Holds::Level;
        claims.truncate(claims.iter().take_while(is_level).count().max(1));
    }
    Ok(passed_over)
}

/// A column that tells nothing about anybody yields to one that does.
fn drop_idle(claims: &mut Claims, grid: &Grid) {
    let has_a_choice = claims.get(&Field::Manager).is_some_and(|claims| claims.len() > 1);
    let keys =
        of(claims, &IDS).chain(of(claims, &[Field::Email, Field::AccountName])).filter(|_| has_a_choice);
    let keys: HashSet<_> = keys.flat_map(|claim| claim.texts(grid)).map(|key| word(&key)).collect();
    let tells = |claim: &Claim| match (claim.meaning.field, claim.meaning.holds) {
        // An empty column of these says that nobody has left, and the next after a title is likely to hold Ms or Dr.
        (Field::TerminationDate | Field::Title, _)
        | (_, Holds::Words(YES_IS_GONE) | Holds::Account(YES_IS_GONE)) => true,
        (Field::Email, _) => claim.texts(grid).any(|text| text.contains('@')),
        (_, Holds::Ids) => claim.texts(grid).any(|text| keys.contains(&word(&text))),
        _ => claim.texts(grid).next().is_some(),
    };
    for (field, claims) in claims {
        if ![Field::Id, Field::AccountId].contains(field) && claims.len() > 1 && claims.iter().any(tells) {
            claims.retain(|claim| claim.basis == Basis::Kept || tells(claim));
        }
    }
}

/// The id is the first of [`IDS`] that anybody has. The others may be what the managers are named by.
fn choose_id(claims: &mut Claims, grid: &Grid) -> Result<Option<Claim>, FileError> {
    let mut ids: Vec<_> = of(claims, &IDS).collect();
    let Some(&likeliest) = ids.first() else { return Ok(None) };
    let counts = |claim: &Claim| {
        claim.meaning.field == Field::Id && claim.basis != Basis::Header || claim.texts(grid).next().is_some()
    };
    if ids.iter().any(counts) {
        ids.retain(counts);
    }
    refuse_rivals(Field::Id, &ids, grid)?;
    let id = ids[0];
    ids.retain(|claim| claim.column != id.column && claim.meaning.field != Field::EmployeeNo);
    claims.insert(Field::Id, vec![id]);
    claims.insert(Field::AccountId, ids);
    Ok((id.column != likeliest.column).then_some(likeliest))
}

/// `Name` beside only the `other` part of a name is the `missing` part, unless it holds that other one too.
fn take_name_as(missing: Field, other: Field, claims: &mut Claims, grid: &Grid) {
    let first = |field| claims.get(&field).map(|claims| claims[0]);
    let (Some(name), Some(other), None) = (first(Field::Name), first(other), first(missing)) else { return };
    let pairs =
        grid.column(name.column).zip(grid.column(other.column)).filter(|(_, part)| !word(part).is_empty());
    // A part in another script is of a translation.
    let is_latin = |text: &str| text.contains(|c: char| c.is_ascii_alphabetic());
    let lacks = |&(name, part): &(&str, &str)| {
        part.contains(char::is_alphabetic)
            && is_latin(name) == is_latin(part)
            && !word(name).contains(&word(part))
    };
    let is_open = name.meaning.holds == Holds::NameOrPart && name.basis != Basis::Kept;
    if is_open && pairs.clone().filter(lacks).count() * 2 > pairs.count() {
        claims.remove(&Field::Name);
        claims.insert(missing, vec![name]);
    }
}

fn refuse_rivals(field: Field, claims: &[Claim], grid: &Grid) -> Result<(), FileError> {
    let place = |claim: &Claim| (claim.meaning.field, claim.place());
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
