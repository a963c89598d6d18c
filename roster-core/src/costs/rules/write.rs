//! Writing rules as TOML that reads back as the same rules.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::names::Names;
use super::rule::{Gives, Rule, Split};
use super::set::Rules;
use crate::Timeline;
use crate::costs::charge::Field;

impl Rules {
    /// The rules as a file that loads, with today's names for its people and groups.
    pub fn to_toml(&self, timeline: &Timeline) -> String {
        self.write(Names(Some(timeline)))
    }

    pub(in crate::costs) fn to_stored(&self) -> String {
        self.write(Names(None))
    }

    fn write(&self, names: Names<'_>) -> String {
        let mut head =
            Vec::from_iter(self.currency.iter().map(|code| format!("currency = {}\n", quoted(code))));
        for (code, rates) in &self.rates {
            let rates = rates.iter().map(|(month, rate)| (month.to_string(), format!("\"{rate}\"")));
            head.push(format!("rates.{} = {}\n", key(code), table(rates)));
        }
        head.extend(self.rules.is_empty().then(|| "rule = []\n".to_owned()));
        let head = Some(head.concat()).filter(|head| !head.is_empty());
        Vec::from_iter(head.into_iter().chain(self.rules.iter().map(|rule| rule.write(names)))).join("\n")
    }
}

impl Rule {
    /// The rule as it stands in a file.
    pub fn to_toml(&self, timeline: &Timeline) -> String {
        self.write(Names(Some(timeline)))
    }

    fn write(&self, names: Names<'_>) -> String {
        let mut pairs = vec![("name", quoted(&self.name))];
        let when = self.when.iter().map(|condition| match &condition.values[..] {
            [value] => (condition.field.to_string(), quoted(value)),
            values => (condition.field.to_string(), list(values.iter().cloned())),
        });
        pairs.extend((!self.when.is_empty()).then(|| ("when", table(when))));
        pairs.push(match &self.gives {
            Gives::Owner(field) => ("owner", quoted(&prefixed(field))),
            Gives::Team(field) => ("team", quoted(&prefixed(field))),
            Gives::Person(person) => ("owner", quoted(&names.of_person(*person))),
            Gives::Group(group) => ("team", quoted(&names.of_group(*group))),
            Gives::Split(Split::Cost { .. }) => ("split", quoted("cost")),
            Gives::Split(Split::People { .. }) => ("split", quoted("people")),
            Gives::Split(Split::Fixed(weights)) => {
                let weight = |text: String| if text.parse::<i64>().is_ok() { text } else { quoted(&text) };
                (
                    "split",
                    table(
                        weights
                            .iter()
                            .map(|(group, part)| (names.of_group(*group), weight(part.to_string()))),
                    ),
                )
            }
        });
        if let Gives::Split(split @ (Split::Cost { among, .. } | Split::People { among })) = &self.gives {
            pairs.extend(
                (!among.is_empty())
                    .then(|| ("among", list(among.iter().map(|&group| names.of_group(group))))),
            );
            pairs.extend(
                (!split.per().is_empty()).then(|| ("per", list(split.per().iter().map(Field::to_string)))),
            );
        }
        pairs.extend(self.from.map(|day| ("from", day.to_string())));
        pairs.extend(self.until.map(|day| ("until", day.to_string())));
        pairs.iter().fold("[[rule]]\n".to_owned(), |text, (key, value)| text + key + " = " + value + "\n")
    }
}

fn prefixed(field: &Field) -> String {
    if matches!(field, Field::Tag(_)) { field.to_string() } else { format!("bill:{field}") }
}

/// On one line, and with whatever could steer a terminal escaped.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character.to_string() {
        plain if matches!(character, '"' | '\\') => format!("\\{plain}"),
        plain if crate::printable(&plain) == plain => plain,
        _ => format!("\\U{:08X}", u32::from(character)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_bare { text.to_owned() } else { quoted(text) }
}

fn list(values: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(values.map(|value| quoted(&value))).join(", "))
}

fn table(pairs: impl Iterator<Item = (String, String)>) -> String {
    format!(
        "{{ {} }}",
        Vec::from_iter(pairs.map(|(name, value)| format!("{} = {value}", key(&name)))).join(", ")
    )
}

/// As TOML in which people and groups are row ids.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_stored())
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_stored(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("invalid rules"))
    }
}
