//! The currency of a row.

use std::borrow::Cow;

use roster_table::text::word;

use crate::cells::currencies::{codes_of, is_code, split_currency};
use crate::cells::{Row, narrow};
use crate::header::{Column, Header};
use crate::layouts::{ANY, Layout, OTHER_CURRENCIES};
use crate::{BillError, Settings};

pub(super) struct Currency {
    column: Option<Column>,
    /// The code of every row, if there is no column. It is empty if there is none.
    always: String,
    /// A sign in the header of the amounts that can stand for several codes, such as `$`.
    sign: Option<String>,
}

impl Currency {
    /// What the header of the `amounts` says, as `costInUsd` does, outranks a column of currencies.
    pub(super) fn find(
        header: &mut Header<'_>,
        layout: &Layout,
        amounts: &Column,
        settings: &Settings,
    ) -> Result<Self, BillError> {
        let unit = split_currency(&amounts.header).map(|(_, unit)| unit);
        let code = unit.map(|unit| codes_of(unit).to_uppercase()).filter(|code| is_code(code));
        let sign = unit.filter(|_| code.is_none()).map(str::to_owned);
        let other = OTHER_CURRENCIES.iter().find(|(name, _)| word(name) == word(&amounts.header));
        let (column, always) = match (&settings.currency, code, other) {
            (Some(code), ..)
                if is_code(code) && header.find(code)?.is_none_or(|at| at == amounts.position) =>
            {
                (None, code.clone())
            }
            (Some(name), ..) => (Some(header.named(name, "--currency")?), String::new()),
            (_, Some(code), _) => (None, code),
            (_, None, Some((_, name))) => (Some(header.named(name, "--currency")?), String::new()),
            (_, None, None) => (header.known(&[layout.currency, ANY.currency].concat())?, String::new()),
        };
        Ok(Self { column, always, sign })
    }

    pub(super) fn is_unknown(&self) -> bool {
        self.column.is_none() && self.always.is_empty()
    }

    /// In any case. `unit` stands beside the row's amount, and has to agree.
    #[inline]
    pub(super) fn read<'a>(
        &'a self,
        row: &'a impl Row,
        amounts: &Column,
        unit: Option<&'a str>,
    ) -> Result<Cow<'a, str>, BillError> {
        let currency = match &self.column {
            None => self.always.as_str().into(),
            Some(column) => {
                let mut text = narrow(column.text(row));
                if text.ends_with('.') {
                    text.to_mut().pop();
                }
                // An accent of its own would make a second currency that looks like the first.
                if text.len() > 24 || text.contains(|c| matches!(c, '0'..='9' | '\u{300}'..='\u{36f}')) {
                    return Err(column.fault(row, "is not a currency"));
                }
                text
            }
        };
        let Some(unit) = unit.or(self.sign.as_deref()) else { return Ok(currency) };
        let codes = codes_of(unit);
        if currency.len() == 3 && !codes.split(' ').any(|code| code.eq_ignore_ascii_case(&currency)) {
            let problem = format!("is not in {}, the row's currency, but in {unit}", currency.to_uppercase());
            return Err(amounts.fault(row, problem));
        }
        Ok(if currency.is_empty() { if is_code(codes) { codes } else { unit }.into() } else { currency })
    }
}
