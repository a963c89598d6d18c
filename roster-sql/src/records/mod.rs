//! The core's values as rows.

mod bound;
mod fields;
mod ledger;
mod record;
mod roster;

pub(crate) use self::bound::bound;
pub(crate) use self::ledger::{LEDGER, SpanRecord, each_span_table};
pub(crate) use self::record::{Numbered, Record, Shape, record};
pub(crate) use self::roster::{ADOPTABLE, OWN};
