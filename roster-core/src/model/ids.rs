//! Ids. A source's ids are text and a table's are numbers, and no two kinds can be mixed up.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::JoinKey;

macro_rules! source_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        pub struct $name(String);

        impl $name {
            /// The id as the source spells it.
            pub fn as_str(&self) -> &str {
                &self.0
            }

            pub(crate) fn key(&self) -> JoinKey<'_> {
                JoinKey::new(&self.0)
            }
        }

        impl From<String> for $name {
            fn from(id: String) -> Self {
                Self(id)
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.to_owned())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

macro_rules! row_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        pub struct $name(pub i64);

        impl From<$name> for i64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

source_id! {
    /// A source's id for a person, such as a Lark `union_id`.
    PersonId
}

source_id! {
    /// A source's id for a department, such as a Lark `open_department_id`.
    DepartmentId
}

row_id! {
    /// The `id` of a row in `roster_employees`. It never changes and is never reused.
    EmployeeId
}

row_id! {
    /// The `id` of a row in `roster_groups`. It never changes and is never reused.
    GroupId
}
