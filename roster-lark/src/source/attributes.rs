//! Finds the field of a Lark user that each attribute names.

use roster_core::{Finding, FindingKind, PersonRecord, SourceError, printable};
use serde::Deserialize;

use super::gaps::NO_CUSTOM_FIELD;
use super::user::{PLAIN_FIELDS, PlainField};
use crate::api::{Api, Endpoint, Request};

const PAGE_SIZE: usize = 100;
const CUSTOM_ID_PREFIX: &str = "C-";

/// An attribute that a sync asks for.
pub(super) struct Attribute {
    /// Roster's name for it.
    pub(super) name: String,
    /// The field, as the operator gave it.
    pub(super) given: String,
    pub(super) field: Field,
}

pub(super) enum Field {
    Plain(PlainField),
    /// The id of a custom field.
    Custom(String),
}

#[derive(Deserialize)]
struct CustomField {
    id: String,
    i18n_name: Option<Vec<Translation>>,
}

#[derive(Deserialize)]
struct Translation {
    value: Option<String>,
}

/// A field is a plain one, else a custom field's id, else its name in any language.
pub(super) async fn find(api: &Api, request: &roster_core::Request) -> Result<Vec<Attribute>, SourceError> {
    let mut custom_fields = None;
    let mut attributes = Vec::new();
    for (name, given) in &request.attributes {
        let given = given.trim();
        let field = match PLAIN_FIELDS.iter().find(|(plain, _)| plain.eq_ignore_ascii_case(given)) {
            Some(&(_, read)) => Field::Plain(read),
            // Lark's list lacks some kinds of field, so an id is taken on trust.
            None if is_custom_id(given) => Field::Custom(given.to_ascii_uppercase()),
            None => {
                let fields = match custom_fields.take() {
                    Some(fields) => fields,
                    None => {
                        api.list(Request::new(Endpoint::CustomFields, "").with("page_size", PAGE_SIZE))
                            .await?
                    }
                };
                Field::Custom(id_of(given, custom_fields.insert(fields)).map_err(|problem| {
                    SourceError::Settings(
                        printable(&format!("the attribute {name} cannot be read: {problem}"))
                            .to_string()
                            .into(),
                    )
                })?)
            }
        };
        attributes.push(Attribute { name: name.clone(), given: given.to_owned(), field });
    }
    Ok(attributes)
}

/// Reports each attribute that nobody has, since Lark leaves out a field that is unknown or withheld.
pub(super) fn withheld(attributes: &[Attribute], people: &[PersonRecord]) -> Vec<Finding> {
    let nobody_has =
        |attribute: &&Attribute| !people.iter().any(|person| person.attributes.contains_key(&attribute.name));
    let finding = |Attribute { name, given, field }: &Attribute| {
        let cause = match field {
            Field::Plain(_) => "it is not filled in, or the app lacks its scope",
            Field::Custom(_) => NO_CUSTOM_FIELD,
        };
        let message =
            format!("Lark gave nobody the field {given:?} for the attribute {name}; most likely {cause}");
        Finding::new(FindingKind::WithheldField, Vec::new(), message)
    };
    attributes.iter().filter(nobody_has).map(finding).collect()
}

fn is_custom_id(text: &str) -> bool {
    let number = text.to_ascii_uppercase().strip_prefix(CUSTOM_ID_PREFIX).map(str::parse::<u128>);
    matches!(number, Some(Ok(_)))
}

fn id_of(wanted: &str, fields: &[CustomField]) -> Result<String, String> {
    let is_wanted = |name: &str| name.trim().to_lowercase() == wanted.to_lowercase();
    let named: Vec<_> =
        fields.iter().filter(|field| field.id == wanted || field.names().any(is_wanted)).collect();
    match named[..] {
        [only] => Ok(only.id.clone()),
        [] => Err(format!(
            "Lark has no field {wanted:?}. Its plain fields are {}. Its custom fields are {}",
            PLAIN_FIELDS.map(|(name, _)| name).join(", "),
            if fields.is_empty() {
                "not shown; turn on API access to them in the admin console".into()
            } else {
                list(fields)
            },
        )),
        _ => Err(format!("Lark has several fields named {wanted:?}, so give the id of one: {}", list(named))),
    }
}

fn list<'a>(fields: impl IntoIterator<Item = &'a CustomField>) -> String {
    let entry = |field: &CustomField| format!("{} ({})", field.names().next().unwrap_or("-"), field.id);
    fields.into_iter().map(entry).collect::<Vec<_>>().join(", ")
}

impl CustomField {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.i18n_name
            .iter()
            .flatten()
            .filter_map(|name| name.value.as_deref())
            .filter(|name| !name.is_empty())
    }
}
