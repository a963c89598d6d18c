//! What a caller can say about a file.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use roster_core::{InvalidSetting, Status};
use roster_table::Encoding;
use roster_table::dates::DateFormat;
use roster_table::text::{quoted, trim, word};
use strum::{IntoStaticStr, VariantArray};

use super::field::Field;
use crate::Exclusions;
use crate::mapping::word_and_status;

/// The settings of a [`FileSource`](super::FileSource). Most files need only the path.
///
/// A sync stores them with the source. Later ones take from there whatever they neither set nor clear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileSettings {
    /// The file. Its content tells its format, whatever it is called.
    pub path: PathBuf,
    /// Columns to use in place of those that would be recognised (`--map`).
    pub columns: Vec<ColumnMapping>,
    /// Status words to add to those recognised, or to give another meaning (`--status`).
    pub statuses: Vec<StatusMapping>,
    /// How to read dates that do not say it themselves (`--date-format`).
    pub date_format: Option<DateFormat>,
    /// The encoding of text that has no byte-order mark, if it is not UTF-8 (`--encoding`).
    pub encoding: Option<Encoding>,
    /// The sheet to read, when several in a workbook list people (`--sheet`).
    pub sheet: Option<String>,
    /// What parts the levels of a department's path, if not `/` or `>` (`--department-separator`).
    pub department_separator: Option<DepartmentSeparator>,
    /// The rows that are not people, such as service accounts (`--exclude`).
    pub exclusions: Exclusions,
    /// More patterns to exclude, which are not stored (`ROSTER_FILE_EXCLUDE`).
    pub also_excluded: Vec<String>,
    /// The stored options to drop (a flag with an empty value).
    pub cleared: Vec<FileOption>,
}

/// One of the [`FileSettings`] that are stored. Its text form is the name of its flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FileOption {
    /// [`FileSettings::columns`], and the columns that roster chose.
    Map,
    /// [`FileSettings::statuses`].
    Status,
    /// [`FileSettings::date_format`].
    DateFormat,
    /// [`FileSettings::encoding`].
    Encoding,
    /// [`FileSettings::sheet`].
    Sheet,
    /// [`FileSettings::department_separator`].
    DepartmentSeparator,
    /// The patterns of [`FileSettings::exclusions`].
    Exclude,
}

impl FileSettings {
    /// Settings that leave everything to be recognised.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            columns: Vec::new(),
            statuses: Vec::new(),
            date_format: None,
            encoding: None,
            sheet: None,
            department_separator: None,
            exclusions: Exclusions::default(),
            also_excluded: Vec::new(),
            cleared: Vec::new(),
        }
    }

    pub(super) fn maps(&self, field: Field) -> bool {
        self.columns.iter().any(|mapping| mapping.field == field)
    }

    /// Refuses mappings that contradict each other, since either choice would be a guess.
    pub(super) fn check(&self) -> Result<(), InvalidSetting> {
        // Every other error quotes the path, and a URL may hold a password.
        if self.path.to_string_lossy().contains("://") {
            return Err(InvalidSetting(
                "the source is a URL, not a file; download the export, or name a database with `--db`".into(),
            ));
        }
        for (index, mapping) in self.columns.iter().enumerate() {
            if self.columns[..index].iter().any(|other| other.field == mapping.field && other != mapping) {
                return Err(InvalidSetting(format!("`--map` gives {} two columns; keep one", mapping.field)));
            }
        }
        for (index, StatusMapping { text, status }) in self.statuses.iter().enumerate() {
            let is_rival = |other: &StatusMapping| other.status != *status && other.key() == status_key(text);
            if self.statuses[..index].iter().any(is_rival) {
                let text = quoted(text);
                return Err(InvalidSetting(format!("`--status` gives {text} two meanings; keep one")));
            }
        }
        Ok(())
    }
}

/// The column that holds a field, parsed from `field=Header`. A bare `field=` leaves the field unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnMapping {
    pub(super) field: Field,
    pub(super) header: Option<String>,
}

impl FromStr for ColumnMapping {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((name, header)) = text.split_once('=') else {
            return Err(InvalidSetting("write it as field=Header, such as \"email=Work address\"".into()));
        };
        let Some(field) = Field::VARIANTS.iter().copied().find(|&field| word(field.into()) == word(name))
        else {
            let fields: Vec<&str> = Field::VARIANTS.iter().map(Into::into).collect();
            let (name, fields) = (quoted(name), fields.join(", "));
            return Err(InvalidSetting(format!("{name} is not a field; before the = goes one of {fields}")));
        };
        Ok(Self { field, header: Some(trim(header).to_owned()).filter(|header| !header.is_empty()) })
    }
}

/// The meaning of a status word, parsed from `word=status`, such as `Garden leave=on_leave`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusMapping {
    pub(super) text: String,
    pub(super) status: Status,
}

impl StatusMapping {
    pub(super) fn key(&self) -> String {
        status_key(&self.text)
    }
}

/// Codes keep their punctuation, so that `-1` is not `1`.
pub(super) fn status_key(text: &str) -> String {
    if text.chars().any(char::is_alphabetic) { word(text) } else { trim(text).to_owned() }
}

impl FromStr for StatusMapping {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, status) = word_and_status(text)?;
        Ok(Self { text: text.to_owned(), status })
    }
}

/// What parts the levels of a department's path, parsed from that text or from `none`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DepartmentSeparator(pub(super) String);

impl FromStr for DepartmentSeparator {
    type Err = InvalidSetting;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.is_empty() {
            return Err(InvalidSetting("give the text between the levels, such as -, or none".into()));
        }
        Ok(Self(if text.eq_ignore_ascii_case("none") { String::new() } else { text.to_owned() }))
    }
}

impl fmt::Display for DepartmentSeparator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_empty() { "none" } else { &self.0 })
    }
}
