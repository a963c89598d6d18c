//! The names by which rules and questions speak of a charge.

use std::fmt;
use std::str::FromStr;

use strum::{EnumString, IntoStaticStr};

/// Something that a bill says about a charge. Its text form is such as `service` or `tag:team`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    /// `aws`, `azure`, `gcp`, `alibaba`, or any other name in lower case.
    Provider,
    /// The account's id, and its name if the bill has one.
    Account,
    /// As the bill spells it.
    Service,
    /// As the bill spells it.
    Region,
    /// As the bill spells it.
    Resource,
    /// A [`Kind`].
    Kind,
    /// The tag with this key, which is in lower case. [`Field::tag`] sees to that.
    Tag(String),
}

/// A name that is no [`Field`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is no field of a charge; those are provider, account, service, region, resource, kind and tag:KEY"
)]
pub struct UnknownField(pub String);

impl Field {
    /// The tag with this key, in whichever case.
    pub fn tag(key: &str) -> Self {
        Self::Tag(key.trim().to_lowercase())
    }
}

impl FromStr for Field {
    type Err = UnknownField;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Ok(match name.trim().to_lowercase().as_str() {
            "provider" => Self::Provider,
            "account" => Self::Account,
            "service" => Self::Service,
            "region" => Self::Region,
            "resource" => Self::Resource,
            "kind" => Self::Kind,
            other => match other.strip_prefix("tag:") {
                Some(key) if !key.is_empty() => Self::tag(key),
                _ => return Err(UnknownField(name.to_owned())),
            },
        })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Provider => "provider",
            Self::Account => "account",
            Self::Service => "service",
            Self::Region => "region",
            Self::Resource => "resource",
            Self::Kind => "kind",
            Self::Tag(key) => return write!(f, "tag:{key}"),
        })
    }
}

/// Why something was charged. Its text form is in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    /// Something ran, or was kept.
    #[default]
    Usage,
    /// A fee, a subscription or a commitment.
    Purchase,
    /// A tax.
    Tax,
    /// A credit, a discount or a refund.
    Credit,
    /// A correction, or the invoice's rounding.
    Adjustment,
    /// The part of a commitment that nothing used.
    Unused,
}
