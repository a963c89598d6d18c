//! Reading a file today as it was read at the last sync.
//!
//! The entries are stored, so their form must not change: `sheet`, `map.id`, `status.Retired`, `exclude.001` and
//! so on hold what the flag of that name was given, and `column.id` the header that roster chose.

use std::collections::BTreeMap;
use std::str::FromStr;

use roster_table::TableSettings;

use super::claims::{Mappings, columns_called};
use super::field::Field;
use super::settings::{ColumnMapping, FileOption, FileSettings, StatusMapping};

const COLUMN: &str = "column";

/// The settings of one fetch: those that were given, over those that were stored.
pub(super) struct Recalled<'a> {
    pub(super) given: &'a FileSettings,
    pub(super) settings: FileSettings,
    /// The column that roster chose for each field.
    chosen: BTreeMap<Field, String>,
}

impl<'a> Recalled<'a> {
    pub(super) fn new(given: &'a FileSettings, stored: &BTreeMap<String, String>) -> Self {
        let mut stored = Stored(stored.clone());
        for &option in &given.cleared {
            let is_cleared =
                |name: &str| name == <&str>::from(option) || option == FileOption::Map && name == COLUMN;
            stored.0.retain(|key, _| !is_cleared(key.split('.').next().unwrap_or_default()));
        }
        let mut settings = given.clone();
        settings.columns.extend(
            stored.pairs::<ColumnMapping>(FileOption::Map.into()).filter(|old| !given.maps(old.field)),
        );
        let is_given = |old: &StatusMapping| given.statuses.iter().any(|new| new.key() == old.key());
        settings.statuses.extend(stored.pairs(FileOption::Status.into()).filter(|old| !is_given(old)));
        settings.date_format = given.date_format.or_else(|| stored.get(FileOption::DateFormat));
        settings.encoding = given.encoding.or_else(|| stored.get(FileOption::Encoding));
        settings.sheet = settings.sheet.or_else(|| stored.get(FileOption::Sheet));
        settings.department_separator =
            settings.department_separator.or_else(|| stored.get(FileOption::DepartmentSeparator));
        if given.exclusions.patterns.is_empty() {
            let patterns = stored.under(FileOption::Exclude.into());
            settings.exclusions.patterns = patterns.map(|(_, pattern)| pattern.to_owned()).collect();
        }
        let chosen =
            stored.pairs(COLUMN).filter_map(|ColumnMapping { field, header }| Some((field, header?)));
        Self { given, chosen: chosen.filter(|&(field, _)| !settings.maps(field)).collect(), settings }
    }

    /// A stored encoding is only for a file that is not UTF-8, so it is not among these.
    pub(super) fn table_settings(&self) -> TableSettings {
        let mut table = TableSettings::default();
        (table.encoding, table.sheet) = (self.given.encoding, self.settings.sheet.clone());
        table
    }

    /// What holds under this header. A stored mapping whose column has gone does not.
    pub(super) fn mappings(&self, header: &[String]) -> Mappings<'_> {
        let holds = |mapping: &&ColumnMapping| {
            self.given.maps(mapping.field)
                || mapping.header.as_ref().is_none_or(|wanted| !columns_called(wanted, header).is_empty())
        };
        let (named, gone) = self.settings.columns.iter().partition(holds);
        Mappings { named, gone, chosen: &self.chosen }
    }

    /// What to store, once the file has been read by these `mappings` and its columns have been `chosen`.
    pub(super) fn entries<'h>(
        &self,
        mappings: &Mappings<'_>,
        chosen: impl Iterator<Item = (Field, &'h str)>,
    ) -> BTreeMap<String, String> {
        let FileSettings { statuses, date_format, encoding, sheet, department_separator, exclusions, .. } =
            &self.settings;
        let single = [
            (FileOption::DateFormat, date_format.map(|format| format.to_string())),
            (FileOption::Encoding, encoding.map(|encoding| encoding.to_string())),
            (FileOption::Sheet, sheet.clone()),
            (FileOption::DepartmentSeparator, department_separator.as_ref().map(ToString::to_string)),
        ];
        let mut entries: BTreeMap<_, _> = single
            .into_iter()
            .filter_map(|(option, value)| Some((<&str>::from(option).to_owned(), value?)))
            .collect();
        let mut add = |name: &str, key: &dyn ToString, value: &str| {
            entries.insert(format!("{name}.{}", key.to_string()), value.to_owned());
        };
        for ColumnMapping { field, header } in &mappings.named {
            add(FileOption::Map.into(), field, header.as_deref().unwrap_or_default());
        }
        for StatusMapping { text, status } in statuses {
            add(FileOption::Status.into(), text, &status.to_string());
        }
        for (number, pattern) in (1_usize..).zip(&exclusions.patterns) {
            add(FileOption::Exclude.into(), &format!("{number:03}"), pattern);
        }
        chosen.for_each(|(field, header)| add(COLUMN, &field, header));
        entries
    }
}

struct Stored(BTreeMap<String, String>);

impl Stored {
    fn get<T: FromStr>(&self, option: FileOption) -> Option<T> {
        self.0.get(<&str>::from(option))?.parse().ok()
    }

    fn under<'s>(&'s self, name: &'s str) -> impl Iterator<Item = (&'s str, &'s str)> {
        let entries = self.0.iter();
        entries.filter_map(move |(key, value)| {
            Some((key.strip_prefix(name)?.strip_prefix('.')?, value.as_str()))
        })
    }

    /// Each entry under `name`, parsed from `key=value`.
    fn pairs<T: FromStr>(&self, name: &'static str) -> impl Iterator<Item = T> {
        self.under(name).filter_map(|(key, value)| format!("{key}={value}").parse().ok())
    }
}
