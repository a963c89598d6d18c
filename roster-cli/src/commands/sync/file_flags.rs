//! The flags that say how to read a staff file.

use std::path::Path;
use std::str::FromStr;

use roster_hr::file::{
    ColumnMapping, DateFormat, DepartmentSeparator, Encoding, FileOption, FileSettings, StatusMapping,
};

use crate::failure::Usage;
use crate::settings;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct FileArgs {
    /// Read a field from the column with this header, such as email=Mailbox. `roster headers` lists the fields
    #[arg(long, value_name = "FIELD=HEADER")]
    map: Vec<OrEmpty<ColumnMapping>>,

    /// Read a status word as a status, such as Retired=terminated
    #[arg(long, value_name = "WORD=STATUS")]
    status: Vec<OrEmpty<StatusMapping>>,

    /// How to read dates that could be read in two ways: dmy, mdy, ymd or excel
    #[arg(long, value_name = "FORMAT")]
    date_format: Option<OrEmpty<DateFormat>>,

    /// The encoding of a file that is not UTF-8, such as gbk
    #[arg(long)]
    encoding: Option<OrEmpty<Encoding>>,

    /// The sheet to read, if several list people
    #[arg(long)]
    sheet: Option<OrEmpty<String>>,

    /// What parts the levels of a department's path, or none [default: / or >]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    department_separator: Option<OrEmpty<DepartmentSeparator>>,

    /// Leave out whoever's id, name, e-mail or account name matches, such as 'svc-*'
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<OrEmpty<String>>,
}

/// A flag's value, or the empty one that clears what is stored.
#[derive(Clone, Debug, PartialEq)]
struct OrEmpty<T>(Option<T>);

impl FileArgs {
    pub(super) fn settings(&self, path: &Path) -> Result<FileSettings, Usage> {
        let Self { map, status, date_format, encoding, sheet, department_separator, exclude } = self;
        let mut settings = FileSettings::new(path);
        settings.exclusions = settings::exclusions("ROSTER_FILE")?;
        settings.also_excluded = std::mem::take(&mut settings.exclusions.patterns);

        let cleared = &mut settings.cleared;
        settings.columns = values(map, FileOption::Map, cleared);
        settings.statuses = values(status, FileOption::Status, cleared);
        settings.date_format = values(date_format.as_slice(), FileOption::DateFormat, cleared).pop();
        settings.encoding = values(encoding.as_slice(), FileOption::Encoding, cleared).pop();
        settings.sheet = values(sheet.as_slice(), FileOption::Sheet, cleared).pop();
        settings.department_separator =
            values(department_separator.as_slice(), FileOption::DepartmentSeparator, cleared).pop();
        settings.exclusions.patterns = values(exclude, FileOption::Exclude, cleared);
        Ok(settings)
    }
}

/// The values that are not empty. One that is adds the `option` to the `cleared`.
fn values<T: Clone>(given: &[OrEmpty<T>], option: FileOption, cleared: &mut Vec<FileOption>) -> Vec<T> {
    cleared.extend(given.iter().any(|value| value.0.is_none()).then_some(option));
    given.iter().filter_map(|value| value.0.clone()).collect()
}

impl<T: FromStr> FromStr for OrEmpty<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        (!text.is_empty()).then(|| text.parse()).transpose().map(Self)
    }
}
