//! Reading rules from TOML, with the line of every mistake.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use chrono::NaiveDate;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::condition::Condition;
use super::names::{Names, field_named};
use super::rule::{Gives, Rule, Split};
use super::set::Rules;
use crate::costs::charge::{Field, Kind, Month};
use crate::costs::error::{CostError, Mistake};
use crate::costs::figure::Figure;
use crate::{Timeline, printable};

const MOST_RULES: usize = 10_000;
const RULE_KEYS: [&str; 9] = ["name", "when", "owner", "team", "split", "among", "per", "from", "until"];

type Value<'i> = Spanned<DeValue<'i>>;

impl Rules {
    /// The size of the largest file of rules.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Reads a file of rules, and fixes the people and groups in it to their rows.
    ///
    /// # Errors
    ///
    /// [`CostError::Mistakes`], with every mistake in the order of their lines.
    pub fn from_toml(text: &str, timeline: &Timeline) -> Result<Self, CostError> {
        if text.len() > Self::MOST_BYTES {
            let problem =
                format!("the file is larger than {} MiB, which is the limit", Self::MOST_BYTES >> 20);
            return Err(CostError::Mistakes(vec![Mistake { line: 1, problem }]));
        }
        read(text, Names(Some(timeline))).map_err(CostError::Mistakes)
    }

    pub(in crate::costs) fn from_stored(text: &str) -> Option<Self> {
        read(text, Names(None)).ok()
    }
}

fn read(text: &str, names: Names<'_>) -> Result<Rules, Vec<Mistake>> {
    let mut reader = Reader { names, mistakes: Vec::new() };
    let rules = match DeTable::parse(text) {
        Ok(file) => Some(reader.file(file.get_ref())),
        Err(error) => reader.mistake(error.span().unwrap_or_default(), error.message()),
    };
    if let Some(rules) = rules.filter(|_| reader.mistakes.is_empty()) {
        return Ok(rules);
    }
    let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let placed = |(at, problem)| Mistake { line: ends.partition_point(|&end| end < at) as u64 + 1, problem };
    reader.mistakes.sort();
    Err(reader.mistakes.into_iter().map(placed).collect())
}

/// Each method gives `None` only after it has noted a mistake, and reading goes on to find the others.
struct Reader<'t> {
    names: Names<'t>,
    /// With the offsets at which they begin.
    mistakes: Vec<(usize, String)>,
}

impl Reader<'_> {
    fn file(&mut self, file: &DeTable<'_>) -> Rules {
        self.only_keys(file, &["currency", "rates", "rule"]);
        let mut rules = Rules::of(Vec::new());
        rules.currency =
            file.get("currency").and_then(|code| self.text(code)).map(|code| code.trim().to_uppercase());
        if let Some(rates) = file.get("rates") {
            if rules.currency.is_none() {
                self.mistake::<()>(rates.span(), "rates need a `currency` to convert to");
            }
            for (code, months) in self.table(rates).into_iter().flatten() {
                rules.rates.insert(code.get_ref().trim().to_uppercase(), self.rates(months));
            }
        }
        if let Some(list) = file.get("rule") {
            rules.rules = match list.get_ref().as_array() {
                Some(all) if all.len() > MOST_RULES => {
                    self.mistake(all[MOST_RULES].span(), format_args!("{MOST_RULES} rules are the limit"))
                }
                Some(all) => Some(all.iter().filter_map(|rule| self.rule(rule)).collect()),
                None => self.mistake(list.span(), "each rule begins with [[rule]], in double brackets"),
            }
            .unwrap_or_default();
        } else {
            // A file of rates alone must not take every owner away.
            rules.rules = Rules::default().rules;
        }
        rules
    }

    fn rates(&mut self, months: &Value<'_>) -> BTreeMap<Month, Figure> {
        let months = self.table(months).into_iter().flatten();
        months
            .filter_map(|(month, rate)| {
                self.or_note(month.span(), month.get_ref().parse()).zip(self.positive(rate))
            })
            .collect()
    }

    fn rule(&mut self, value: &Value<'_>) -> Option<Rule> {
        let table = self.table(value)?;
        let has_known_keys = self.only_keys(table, &RULE_KEYS);
        let name = match table.get("name") {
            Some(name) => self.name(name),
            None => self.mistake(value.span(), "this rule has no `name`"),
        };
        let when = table.get("when").map(|when| self.conditions(when)).unwrap_or_default();
        let [from, until] = ["from", "until"].map(|key| self.day(table.get(key)?));
        if from.zip(until).is_some_and(|(from, until)| until < from) {
            self.mistake::<()>(value.span(), "this rule's `until` is before its `from`");
        }

        let gives = match ["owner", "team", "split"].map(|key| table.get(key)) {
            [Some(owner), None, None] => {
                self.target(owner, Gives::Owner, |names, who| names.person(who).map(Gives::Person))
            }
            [None, Some(team), None] => {
                self.target(team, Gives::Team, |names, path| names.group(path).map(Gives::Group))
            }
            [None, None, Some(split)] => self.split(split, table).map(Gives::Split),
            // The key was misspelt, which has been said.
            [None, None, None] if !has_known_keys => None,
            _ => self.mistake(value.span(), "a rule needs exactly one of `owner`, `team` and `split`"),
        }?;
        let takes = match gives {
            Gives::Split(Split::Cost { .. }) => &["among", "per"][..],
            Gives::Split(Split::People { .. }) => &["among"],
            _ => &[],
        };
        for (key, splits) in [("among", r#""cost" or "people""#), ("per", r#""cost""#)] {
            if let Some(stray) = table.get(key).filter(|_| !takes.contains(&key)) {
                self.mistake::<()>(stray.span(), format_args!("`{key}` goes only with split = {splits}"));
            }
        }
        Some(Rule { name: name?, when, from, until, gives })
    }

    fn name(&mut self, value: &Value<'_>) -> Option<String> {
        let name = self.text(value)?.trim();
        if (1..=Rule::LONGEST_NAME).contains(&name.chars().count()) && printable(name) == name {
            return Some(name.to_owned());
        }
        self.mistake(
            value.span(),
            format_args!("a name has 1 to {} printable characters", Rule::LONGEST_NAME),
        )
    }

    fn conditions(&mut self, when: &Value<'_>) -> Vec<Condition> {
        let fields = self.table(when).into_iter().flatten();
        let condition = |(field, values): (&Spanned<_>, _)| {
            let name: &std::borrow::Cow<'_, str> = field.get_ref();
            let field = self.or_note(field.span(), field_named(name).unwrap_or(name).parse());
            let can_fit = |value: &str| {
                field != Some(Field::Kind) || value.contains('*') || value.trim().parse::<Kind>().is_ok()
            };
            let values = self.each(values, |_, value| match can_fit(value) {
                true => Ok(value.to_owned()),
                false => Err(format!(
                    "{value:?} is no kind; those are usage, purchase, tax, credit, adjustment and unused"
                )),
            });
            Some(Condition::new(field?, values))
        };
        fields.filter_map(condition).collect()
    }

    /// A field to read the label from, or else a row.
    fn target<E: Display>(
        &mut self,
        value: &Value<'_>,
        of_field: fn(Field) -> Gives,
        of_row: fn(Names<'_>, &str) -> Result<Gives, E>,
    ) -> Option<Gives> {
        let text = self.text(value)?;
        match field_named(text) {
            Some(field) => self.or_note(value.span(), field.parse().map(of_field)),
            None => self.or_note(value.span(), of_row(self.names, text)),
        }
    }

    fn split(&mut self, split: &Value<'_>, rule: &DeTable<'_>) -> Option<Split> {
        let among = rule
            .get("among")
            .map(|among| self.each(among, |names, path| names.group(path)))
            .unwrap_or_default();
        let field = |_: Names<'_>, name: &str| field_named(name).unwrap_or(name).parse();
        let per = rule.get("per").map(|per| self.each(per, field)).unwrap_or_default();
        match split.get_ref() {
            DeValue::String(basis) if basis.eq_ignore_ascii_case("cost") => Some(Split::Cost { among, per }),
            DeValue::String(basis) if basis.eq_ignore_ascii_case("people") => Some(Split::People { among }),
            DeValue::Table(parts) if !parts.is_empty() => {
                let mut weights = BTreeMap::new();
                for (path, weight) in parts {
                    let group = self.or_note(path.span(), self.names.group(path.get_ref()));
                    let part = group.zip(self.positive(weight));
                    if part.is_some_and(|(group, weight)| weights.insert(group, weight).is_some()) {
                        self.mistake::<()>(path.span(), "this split names one group twice");
                    }
                }
                Some(Split::Fixed(weights.into_iter().collect()))
            }
            _ => self.mistake(
                split.span(),
                r#"`split` is "cost", "people", or shares such as { Sales = 60, Support = 40 }"#,
            ),
        }
    }

    /// One text, or a list of them.
    fn each<T, E: Display>(
        &mut self,
        value: &Value<'_>,
        read: impl Fn(Names<'_>, &str) -> Result<T, E>,
    ) -> Vec<T> {
        let values = value.get_ref().as_array().map_or(std::slice::from_ref(value), |values| values);
        if values.is_empty() {
            self.mistake::<()>(value.span(), "this list is empty");
        }
        let one = |value: &Value<'_>| {
            let text = self.text(value)?;
            self.or_note(value.span(), read(self.names, text))
        };
        values.iter().filter_map(one).collect()
    }

    /// A whole number counts as its digits, since an account's id is easily written without quotes.
    fn text<'v>(&mut self, value: &'v Value<'_>) -> Option<&'v str> {
        match value.get_ref() {
            DeValue::String(text) if !text.contains('\0') => Some(text),
            DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str()),
            _ => self.mistake(value.span(), "this should be text in quotes"),
        }
    }

    fn positive(&mut self, value: &Value<'_>) -> Option<Figure> {
        let text = match value.get_ref() {
            DeValue::String(text) => text.trim(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => "",
        };
        let number = text.parse().ok().filter(Figure::is_positive);
        number.or_else(|| self.mistake(value.span(), "this should be a number above 0, such as 60 or 1.08"))
    }

    fn day(&mut self, value: &Value<'_>) -> Option<NaiveDate> {
        let text = match value.get_ref() {
            DeValue::Datetime(day) => day.to_string(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        let day = text.parse().ok().filter(|_| text.len() == "2026-03-01".len());
        day.or_else(|| self.mistake(value.span(), "this should be a day such as 2026-03-01"))
    }

    fn table<'v, 'i>(&mut self, value: &'v Value<'i>) -> Option<&'v DeTable<'i>> {
        value
            .get_ref()
            .as_table()
            .or_else(|| self.mistake(value.span(), "this should be a table, such as { key = \"value\" }"))
    }

    fn only_keys(&mut self, table: &DeTable<'_>, known: &[&str]) -> bool {
        let before = self.mistakes.len();
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let problem = format_args!("{:?} is no key here; those are {}", key.get_ref(), known.join(", "))
                .to_string();
            self.mistake::<()>(key.span(), problem);
        }
        self.mistakes.len() == before
    }

    fn or_note<T, E: Display>(&mut self, span: Range<usize>, result: Result<T, E>) -> Option<T> {
        result.map_or_else(|error| self.mistake(span, error), Some)
    }

    fn mistake<T>(&mut self, span: Range<usize>, problem: impl Display) -> Option<T> {
        self.mistakes.push((span.start, problem.to_string()));
        None
    }
}
