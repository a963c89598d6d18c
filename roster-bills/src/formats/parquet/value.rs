//! What Parquet's numbers and bytes stand for.

use std::fmt::LowerExp;

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::schema::types::ColumnDescriptor;
use roster_core::costs::Amount;
use simdutf8::basic::from_utf8;

use crate::cells::Cell;

/// What a column's type says of its values.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Plain,
    Decimal { decimals: usize },
    Day,
    Instant { per_second: i64 },
}

impl Meaning {
    pub(super) fn of(column: &ColumnDescriptor) -> Self {
        match (column.converted_type(), column.logical_type_ref()) {
            (ConvertedType::DECIMAL, _) => {
                Self::Decimal { decimals: column.type_scale().unsigned_abs() as usize }
            }
            (ConvertedType::DATE, _) => Self::Day,
            (ConvertedType::TIMESTAMP_MILLIS, _) => Self::Instant { per_second: 1_000 },
            (ConvertedType::TIMESTAMP_MICROS, _) => Self::Instant { per_second: 1_000_000 },
            (_, Some(LogicalType::Timestamp(timestamp))) => Self::Instant {
                per_second: match timestamp.unit {
                    TimeUnit::MILLIS => 1_000,
                    TimeUnit::MICROS => 1_000_000,
                    TimeUnit::NANOS => 1_000_000_000,
                },
            },
            _ => Self::Plain,
        }
    }

    pub(super) fn integer(self, number: i64) -> Cell<'static> {
        match self {
            Self::Plain => decimal(number.into(), 0),
            Self::Decimal { decimals } => decimal(number.into(), decimals),
            Self::Day => Cell::Time(number.saturating_mul(86_400)),
            Self::Instant { per_second } => Cell::Time(number.div_euclid(per_second)),
        }
    }

    pub(super) fn bytes(self, bytes: &[u8]) -> Cell<'_> {
        let Self::Decimal { decimals } = self else {
            return Cell::Text(from_utf8(bytes).unwrap_or("\u{fffd}"));
        };
        // Two's complement, with the most significant byte first.
        let sign = if bytes.first().is_some_and(|&first| first >= 0x80) { -1 } else { 0 };
        let (excess, low) = bytes.split_at(bytes.len().saturating_sub(16));
        let digits = match low.try_into() {
            Ok(all) => i128::from_be_bytes(all),
            Err(_) => low.iter().fold(sign, |digits, &byte| digits << 8 | i128::from(byte)),
        };
        let fits = digits >> 127 == sign && excess.iter().all(|&byte| i128::from(byte.cast_signed()) == sign);
        if fits { decimal(digits, decimals) } else { Cell::Text("a decimal of over 38 digits") }
    }
}

fn decimal(digits: i128, decimals: usize) -> Cell<'static> {
    Amount::new(digits, decimals).map_or_else(|_| Cell::Owned(format!("{digits}E-{decimals}")), Cell::Number)
}

/// The shortest decimal that stands for the float, which is what the same bill has in CSV.
pub(super) fn float(number: impl LowerExp) -> Cell<'static> {
    let text = format!("{number:e}");
    text.parse().map_or(Cell::Owned(text), Cell::Number)
}
