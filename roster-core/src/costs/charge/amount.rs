//! Money as an exact decimal.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const DECIMALS: usize = 38;
const WHOLE_DIGITS: usize = 20;
const ONE: u128 = POWERS[DECIMALS];
const LIMB: u128 = POWERS[DECIMALS / 2];
const POWERS: [u128; DECIMALS + 1] = {
    let (mut powers, mut at) = ([1; DECIMALS + 1], 1);
    while at <= DECIMALS {
        powers[at] = powers[at - 1] * 10;
        at += 1;
    }
    powers
};

/// A decimal number that is never rounded. Its text form is such as `-12.5`, and is read in E notation too.
///
/// One amount has up to 20 digits before its point and 38 after it, so a sum of 10<sup>18</sup> of them still
/// fits. The usual decimal types hold 28 digits in all, and round a large total with a tiny charge in it.
///
/// ```
/// use roster_core::costs::Amount;
///
/// let total = "1000000000".parse::<Amount>()? + "1E-30".parse()?;
/// assert_eq!(total.to_string(), "1000000000.000000000000000000000000000001");
/// assert_eq!(format!("{total:.2}"), "1000000000.00");
/// # Ok::<(), roster_core::costs::InvalidAmount>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount {
    /// Rounded down, so that the fraction is never negative.
    whole: i128,
    /// In parts of [`ONE`].
    fraction: u128,
}

/// Why something is no [`Amount`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidAmount {
    /// It is not a number.
    #[error("is not a number")]
    NotANumber,
    /// It could only be held by rounding it.
    #[error(
        "has more than {WHOLE_DIGITS} digits before its point or {DECIMALS} after it, which is the limit"
    )]
    TooManyDigits,
}

impl Amount {
    /// Nothing.
    pub const ZERO: Self = Self { whole: 0, fraction: 0 };

    pub(in crate::costs) const LIMB_DIGITS: u32 = DECIMALS as u32 / 2;

    /// `digits` with the point moved left by `decimals`: 1250 and 2 give 12.5.
    ///
    /// # Errors
    ///
    /// If it has too many digits.
    #[inline]
    pub fn new(digits: i128, decimals: usize) -> Result<Self, InvalidAmount> {
        let unit = POWERS.get(decimals).ok_or(InvalidAmount::TooManyDigits)?;
        let whole = digits.unsigned_abs() / unit;
        let rest = digits.unsigned_abs() - whole * unit;
        if whole >= POWERS[WHOLE_DIGITS] {
            return Err(InvalidAmount::TooManyDigits);
        }
        let size = Self { whole: whole.cast_signed(), fraction: rest * POWERS[DECIMALS - decimals] };
        Ok(if digits < 0 { -size } else { size })
    }

    /// The amount without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        if self.whole < 0 { -self } else { self }
    }

    /// Parts for this many `days`: that of each but the first, to twelve places, and the first's, which has the rest.
    pub(super) fn spread(self, days: u32) -> (Self, Self) {
        const PLACES: usize = 12;
        if days == 1 {
            return (Self::ZERO, self);
        }
        let (size, sign) = (self.abs(), if self < Self::ZERO { -1 } else { 1 });
        let digits = size.whole * POWERS[PLACES].cast_signed()
            + (size.fraction / POWERS[DECIMALS - PLACES]).cast_signed();
        let each = Self::new(sign * (digits / i128::from(days)), PLACES).unwrap_or_default();
        (each, (1..days).fold(self, |rest, _| rest - each))
    }

    /// The whole part, rounded down, and the two halves of the fraction's digits.
    pub(in crate::costs) fn limbs(self) -> (i128, u64, u64) {
        let high = self.fraction / LIMB;
        (self.whole, high as u64, (self.fraction - high * LIMB) as u64)
    }

    /// A number close to it, for a share or the length of a bar.
    pub fn to_f64(self) -> f64 {
        let size = self.abs();
        (size.whole as f64 + size.fraction as f64 / ONE as f64).copysign(self.whole as f64)
    }
}

impl FromStr for Amount {
    type Err = InvalidAmount;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::usual(text.as_bytes()).map_or_else(|| Self::in_any_form(text), Ok)
    }
}

impl Amount {
    /// A short cut for such as `-12.5` with few enough digits for 64 bits, of which a bill has millions.
    #[inline]
    fn usual(text: &[u8]) -> Option<Self> {
        let number = |digits: &[u8]| {
            let add = |number: u64, digit: &u8| {
                digit.is_ascii_digit().then(|| number * 10 + u64::from(digit - b'0'))
            };
            Some(digits).filter(|digits| (1..=19).contains(&digits.len()))?.iter().try_fold(0, add)
        };
        let size = text.strip_prefix(b"-").unwrap_or(text);
        let point = size.iter().position(|&byte| byte == b'.');
        let (whole, decimals) = point.map_or((size, &b"0"[..]), |at| (&size[..at], &size[at + 1..]));
        let fraction = u128::from(number(decimals)?) * POWERS[DECIMALS - decimals.len()];
        let amount = Self { whole: number(whole)?.into(), fraction };
        Some(if size.len() < text.len() { -amount } else { amount })
    }

    fn in_any_form(text: &str) -> Result<Self, InvalidAmount> {
        let (whole, rest) = digits(text.strip_prefix(['-', '+']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
        let exponent: i16 = match rest.strip_prefix(['e', 'E']) {
            _ if whole.is_empty() && fraction.is_empty() => None,
            Some(exponent) => exponent.parse().ok(),
            None => rest.is_empty().then_some(0),
        }
        .ok_or(InvalidAmount::NotANumber)?;

        let point = whole.len() as i64 + i64::from(exponent);
        let size = Self::of_digits(whole, point)? + Self::of_digits(fraction, i64::from(exponent))?;
        Ok(if text.starts_with('-') { -size } else { size })
    }

    /// What `digits` are worth if `point` of them stand before the point, which may be more than there are.
    fn of_digits(digits: &str, point: i64) -> Result<Self, InvalidAmount> {
        let (whole, fraction) = digits.as_bytes().split_at(point.clamp(0, digits.len() as i64) as usize);
        let end = point - digits.len() as i64;
        Ok(Self {
            whole: scaled(whole, end.max(0), WHOLE_DIGITS)?.cast_signed(),
            fraction: scaled(fraction, DECIMALS as i64 + end, DECIMALS)?,
        })
    }
}

/// The number that `digits` spell, times ten to the `power`, if that is whole and has at `most` so many digits.
fn scaled(digits: &[u8], power: i64, most: usize) -> Result<u128, InvalidAmount> {
    let Some(last) = digits.iter().rposition(|&digit| digit != b'0') else { return Ok(0) };
    let significant = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..=last];
    let power = usize::try_from(power + (digits.len() - 1 - last) as i64).ok();
    let power =
        power.filter(|power| significant.len() + power <= most).ok_or(InvalidAmount::TooManyDigits)?;
    // Nineteen digits fit in 64 bits, which multiply much faster.
    let of =
        |digits: &[u8]| digits.iter().fold(0, |number: u64, digit| number * 10 + u64::from(digit - b'0'));
    let (high, low) = significant.split_at(significant.len().saturating_sub(19));
    Ok((u128::from(of(high)) * POWERS[19] + u128::from(of(low))) * POWERS[power])
}

/// The digits at the start of the text, and what follows them.
fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Exact, unless a precision is given: `{:.2}` rounds half away from zero.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let precision = f.precision().map(|precision| precision.min(DECIMALS));
        let step = POWERS[DECIMALS - precision.unwrap_or(DECIMALS)];
        let mut size = self.abs() + Self { whole: 0, fraction: step / 2 };
        size.fraction -= size.fraction % step;

        let all = format!("{:0DECIMALS$}", size.fraction);
        let decimals = precision.map_or(all.trim_end_matches('0'), |precision| &all[..precision]);
        let point = if decimals.is_empty() { "" } else { "." };
        f.pad_integral(self.whole >= 0 || size == Self::ZERO, "", &format!("{}{point}{decimals}", size.whole))
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As a string, since most readers of JSON round its numbers, and in a binary format as three numbers.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.limbs().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(de::Error::custom);
        }
        let (whole, high, low) = <(i128, u64, u64)>::deserialize(deserializer)?;
        let fraction = u128::from(high) * LIMB + u128::from(low);
        (fraction < ONE)
            .then_some(Self { whole, fraction })
            .ok_or_else(|| de::Error::custom(InvalidAmount::TooManyDigits))
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (whole, fraction) = (self.whole + other.whole, self.fraction + other.fraction);
        match fraction.checked_sub(ONE) {
            Some(fraction) => Self { whole: whole + 1, fraction },
            None => Self { whole, fraction },
        }
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        match self.fraction {
            0 => Self { whole: -self.whole, fraction: 0 },
            fraction => Self { whole: -self.whole - 1, fraction: ONE - fraction },
        }
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}
