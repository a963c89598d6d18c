//! Sums that a rate or a share may have gone into.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};
use std::str::FromStr;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::charge::{Amount, InvalidAmount};

/// The decimal places of a share.
const SHARE_PLACES: i64 = 12;
/// More than any sum of amounts times a rate and a share has.
const LONGEST_TEXT: usize = 200;

/// A decimal with as many places as it takes. Its text form is such as `-12.5`.
///
/// An [`Amount`] only adds, which is quick. A figure also multiplies, and its products are not rounded.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = String))]
pub struct Figure(BigDecimal);

impl Figure {
    /// Whether it is nothing.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether it is more than nothing.
    pub fn is_positive(&self) -> bool {
        self.0 > BigDecimal::zero()
    }

    /// The figure without its sign.
    #[must_use]
    pub fn abs(&self) -> Self {
        Self(self.0.abs())
    }

    /// A number close to it, for a percentage or the length of a bar.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    /// Rounded half away from zero.
    #[must_use]
    pub fn rounded(&self, places: i64) -> Self {
        Self(self.0.with_scale_round(places, RoundingMode::HalfUp))
    }

    /// Rounds each figure up or down, so that together they come to their rounded sum.
    ///
    /// The largest remainders go up, and of equal ones the first.
    pub fn round_together(figures: &[Self], places: i64) -> Vec<Self> {
        let down = |figure: &Self| Self(figure.0.with_scale_round(places, RoundingMode::Floor));
        let mut rounded: Vec<_> = figures.iter().map(down).collect();
        let mut order: Vec<_> = (0..figures.len()).collect();
        order.sort_by_cached_key(|&at| &rounded[at] - &figures[at]);

        let unit = Self(BigDecimal::new(1.into(), places));
        let mut missing = &figures.iter().sum::<Self>().rounded(places) - &rounded.iter().sum();
        for at in order {
            if missing.is_positive() {
                rounded[at] += &unit;
                missing = &missing - &unit;
            }
        }
        rounded
    }

    /// Each positive weight's share of them all. The shares add up to exactly 1.
    pub(crate) fn shares(weights: &[Self]) -> Vec<Self> {
        let total: Self = weights.iter().sum();
        let parts: Vec<_> = weights.iter().map(|weight| weight.divided(&total, 2 * SHARE_PLACES)).collect();
        Self::round_together(&parts, SHARE_PLACES)
    }

    /// How many times `whole` goes into it, to the places of a share.
    pub(crate) fn share_of(&self, whole: &Self) -> Self {
        self.divided(whole, 2 * SHARE_PLACES).rounded(SHARE_PLACES)
    }

    /// Cut off after `places`. It is zero if `divisor` is.
    fn divided(&self, divisor: &Self, places: i64) -> Self {
        let (divisor, scale) = divisor.0.as_bigint_and_scale();
        let (dividend, _) = self.0.with_scale(scale + places).into_bigint_and_scale();
        Self(BigDecimal::new(dividend.checked_div(&divisor).unwrap_or_default(), places))
    }
}

impl From<Amount> for Figure {
    fn from(amount: Amount) -> Self {
        let (whole, high, low) = amount.limbs();
        let limb = BigInt::from(10_u64.pow(Amount::LIMB_DIGITS));
        let digits = BigInt::from(whole) * &limb + high;
        let places = i64::from(Amount::LIMB_DIGITS);
        Self(if low == 0 {
            BigDecimal::new(digits, places)
        } else {
            BigDecimal::new(digits * limb + low, 2 * places)
        })
    }
}

impl From<i64> for Figure {
    fn from(number: i64) -> Self {
        Self(number.into())
    }
}

/// An exponent is held to the limits of an [`Amount`], so that no short text asks for a number of unbounded length.
impl FromStr for Figure {
    type Err = InvalidAmount;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<Amount>() {
            Err(error @ InvalidAmount::TooManyDigits)
                if text.len() <= LONGEST_TEXT && !text.contains(['e', 'E']) =>
            {
                text.parse().map(Self).map_err(|_| error)
            }
            amount => Ok(Self(Self::from(amount?).0.normalized())),
        }
    }
}

/// Exact, unless a precision is given: `{:.2}` rounds half away from zero.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = f.precision().map_or_else(|| self.0.normalized(), |places| self.rounded(places as i64).0);
        f.pad_integral(shown >= BigDecimal::zero(), "", &shown.abs().to_plain_string())
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As a string, since most readers of JSON round its numbers.
impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Figure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl AddAssign<&Self> for Figure {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

impl Add for &Figure {
    type Output = Figure;

    fn add(self, other: Self) -> Figure {
        Figure(&self.0 + &other.0)
    }
}

impl Sub for &Figure {
    type Output = Figure;

    fn sub(self, other: Self) -> Figure {
        Figure(&self.0 - &other.0)
    }
}

impl Mul for &Figure {
    type Output = Figure;

    fn mul(self, other: Self) -> Figure {
        Figure(&self.0 * &other.0)
    }
}

impl Neg for &Figure {
    type Output = Figure;

    fn neg(self) -> Figure {
        Figure(-&self.0)
    }
}

impl<'a> Sum<&'a Self> for Figure {
    fn sum<I: Iterator<Item = &'a Self>>(figures: I) -> Self {
        Self(figures.map(|figure| &figure.0).sum())
    }
}

impl Sum for Figure {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        Self(figures.map(|figure| figure.0).sum())
    }
}
