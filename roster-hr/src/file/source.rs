//! The source.

use std::iter;

use async_trait::async_trait;
use roster_core::{Fetch, Loss, Source, SourceError};
use roster_table::{Merged, Rows};

use super::columns::Columns;
use super::error::FileError;
use super::field::Meaning;
use super::{FileSettings, TableError, TableSettings, limits, people};

/// The people in an exported CSV, TSV or XLSX file, which is read afresh by every fetch.
#[derive(Clone, Debug)]
pub struct FileSource {
    settings: FileSettings,
}

impl FileSource {
    /// Checks the settings, without opening the file yet.
    ///
    /// # Errors
    ///
    /// [`SourceError::Settings`] if a field is given two columns, or a status word two meanings.
    pub fn new(settings: FileSettings) -> Result<Self, SourceError> {
        settings.check().map_err(|error| SourceError::Settings(error.into()))?;
        Ok(Self { settings })
    }
}

#[async_trait]
impl Source for FileSource {
    fn kind(&self) -> &str {
        "file"
    }

    async fn fetch(&self) -> Result<Fetch, SourceError> {
        let settings = self.settings.clone();
        let read = move || read(&settings, limits::ROWS).map_err(|error| error.in_file(settings.path));
        tokio::task::spawn_blocking(read).await.map_err(|error| SourceError::Unavailable(error.into()))?
    }

    fn likely_cause(&self, loss: Loss) -> Option<String> {
        let cause = match loss {
            Loss::People => {
                "the export was filtered or cut short, its ids have changed, or it has status words that \
                 need `--status`"
            }
            _ => "the column was left out of the export, or has a new header that needs `--map`",
        };
        Some(cause.to_owned())
    }
}

fn read(settings: &FileSettings, most_rows: usize) -> Result<Fetch, FileError> {
    let bytes = roster_table::read_file(&settings.path)?;
    // Counting first refuses a file before its rows have become records, which take far more memory.
    let line_breaks = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    if line_breaks > most_rows {
        let mut table = open(&bytes, settings)?;
        if iter::from_fn(|| table.next_row().ok()?).nth(most_rows).is_some() {
            return Err(FileError::TooManyRows);
        }
    }
    people::read(open(&bytes, settings)?, settings)
}

fn open<'a>(bytes: &'a [u8], settings: &FileSettings) -> Result<Rows<&'a [u8]>, FileError> {
    let mut table = TableSettings::default();
    (table.encoding, table.sheet) = (settings.encoding, settings.sheet.clone());
    let merged = Merged::Spread { is_label: |label| Meaning::of(label).is_some() };
    let is_header = |cells: &[String]| Columns::is_header(cells, &settings.columns);
    Rows::open(bytes, &table, merged, is_header).map_err(|error| match error {
        TableError::NoHeader { .. } => FileError::NoHeader(error),
        error => error.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_limit_counts_rows_and_not_lines() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "id,name\r\n\r\n1,Ada\r\n2,Bo\r\n3,Cy\r\n").unwrap();
        let settings = FileSettings::new(file.path());
        assert_eq!(read(&settings, 3).unwrap().people.len(), 3);
        assert!(matches!(read(&settings, 2), Err(FileError::TooManyRows)));
    }
}
