//! Reading variables. An empty one counts as unset, and no error quotes a secret.

use std::env::{self, VarError};
use std::fmt::Display;
use std::str::FromStr;

use crate::failure::Usage;

/// The value exactly as it is, as a password needs.
pub(super) fn verbatim(name: &str) -> Result<Option<String>, Usage> {
    match env::var(name) {
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(Usage(format!("{name} is not UTF-8"))),
    }
}

pub(super) fn optional<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>, Usage> {
    let value = verbatim(name)?.unwrap_or_default();
    let parsed = Some(value.trim()).filter(|value| !value.is_empty()).map(str::parse).transpose();
    parsed.map_err(|error| Usage(format!("{name} cannot be used: {error}")))
}

/// The variable is not read if a value is `given`, so that a flag overrides one that cannot be used.
pub(super) fn unless_given<T: FromStr<Err: Display>>(
    given: Option<T>,
    name: &str,
) -> Result<Option<T>, Usage> {
    if given.is_some() { Ok(given) } else { optional(name) }
}

pub(super) fn required<T: FromStr<Err: Display>>(name: &str) -> Result<T, Usage> {
    optional(name)?.ok_or_else(|| missing(name))
}

pub(super) fn password(name: &str) -> Result<String, Usage> {
    verbatim(name)?.ok_or_else(|| missing(name))
}

/// Replaces a default, if the variable is set.
pub(super) fn update<T: FromStr<Err: Display>>(setting: &mut T, name: &str) -> Result<(), Usage> {
    if let Some(value) = optional(name)? {
        *setting = value;
    }
    Ok(())
}

/// Comma-separated items, trimmed, each once.
pub(super) fn list(name: &str) -> Result<Vec<String>, Usage> {
    Ok(split(&verbatim(name)?.unwrap_or_default(), ','))
}

pub(super) fn split(text: &str, separator: char) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let items = text.split(separator).map(str::trim);
    items.filter(|item| !item.is_empty() && seen.insert(*item)).map(str::to_owned).collect()
}

/// Several required texts, so that one error can name all that are unset.
pub(super) fn all<const N: usize>(names: [&str; N]) -> Result<[String; N], Usage> {
    let mut values = names.map(|_| String::new());
    let mut unset = Vec::new();
    for (name, value) in names.into_iter().zip(&mut values) {
        update(value, name)?;
        unset.extend(value.is_empty().then_some(name));
    }
    if unset.is_empty() { Ok(values) } else { Err(missing(&unset.join(" and "))) }
}

fn missing(names: &str) -> Usage {
    Usage(format!("set {names} in the environment"))
}
