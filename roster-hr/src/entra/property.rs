//! A property of a user that a setting or an attribute names.

use roster_core::SourceError;

use crate::remote::json::Cells;
use crate::remote::require;

/// A property, and the member within it if it is an object.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    member: Option<&'a str>,
}

impl<'a> Property<'a> {
    /// Reads `property`, `property.member` or `extensionAttribute1`.
    pub(super) fn new(field: &'a str) -> Self {
        let (name, member) = match field.split_once('.') {
            Some((name, member)) => (name, Some(member)),
            None if field.starts_with("extensionAttribute") => ("onPremisesExtensionAttributes", Some(field)),
            None => (field, None),
        };
        Self { name, member }
    }

    /// Refuses what is no name, since it goes into a URL. `role` is what the user gave it for.
    pub(super) fn check(self, role: &str) -> Result<(), SourceError> {
        let is_name = |text: &str| {
            text.starts_with(char::is_alphanumeric)
                && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        require(
            is_name(self.name) && self.member.is_none_or(is_name),
            &format!(
                "{role} must be the name of a property, such as extensionAttribute1 or employeeOrgData.costCenter"
            ),
        )
    }

    pub(super) fn text(self, user: &Cells) -> Option<String> {
        user.text_at(self.name, self.member)
    }
}
