//! The source.

use async_trait::async_trait;
use roster_core::{Fetch, Loss, Request, Source, SourceError};
use roster_table::{Grid, Merged, TableError, read_file};

use super::claims::{self, Mappings, Meaning};
use super::error::FileError;
use super::field::Field;
use super::findings::flag;
use super::memory::Recalled;
use super::settings::FileSettings;
use super::{people, rows};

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
    /// [`SourceError::Settings`] if the path is a URL, a field is given two columns, or a status word two meanings.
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
        self.fetch_with(&Request::default()).await
    }

    async fn fetch_with(&self, request: &Request) -> Result<Fetch, SourceError> {
        let (settings, request) = (self.settings.clone(), request.clone());
        let read = move || read(&settings, &request).map_err(|error| error.in_file(settings.path));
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

fn read(given: &FileSettings, request: &Request) -> Result<Fetch, FileError> {
    let recalled = Recalled::new(given, &request.remembered);
    let mut grid = open(&recalled, request).map_err(|cause| match &cause {
        TableError::NoHeader { columns, .. } => {
            FileError::NoHeader { advice: advice(columns, &recalled.mappings(columns), request), cause }
        }
        _ => cause.into(),
    })?;
    let header = grid.header.clone();
    grid.drop_first_row_if(|row| rows::is_captions(row, &header));
    people::read(&grid, &recalled, request)
}

/// A stored encoding yields to UTF-8, and a stored sheet that has gone to whichever now lists people.
fn open(recalled: &Recalled<'_>, request: &Request) -> Result<Grid, TableError> {
    let Recalled { given, settings, .. } = recalled;
    let (file, mut table) = (read_file(&given.path)?, recalled.table_settings());
    let merged = Merged::Spread { is_label: |label| Meaning::of(label).is_some() };
    let is_header =
        |cells: &[String]| claims::is_header(cells, &recalled.mappings(cells), request.only_fills);
    match Grid::new(&file, &table, merged, is_header) {
        Err(TableError::Undecodable { .. }) if table.encoding != settings.encoding => {
            table.encoding = settings.encoding
        }
        Err(TableError::NoSuchSheet { .. }) if given.sheet.is_none() => table.sheet = None,
        result => return result,
    }
    Grid::new(&file, &table, merged, is_header)
}

/// Says what the likeliest header lacks, and gives the flag for it.
fn advice(header: &[String], mappings: &Mappings<'_>, request: &Request) -> String {
    if request.only_fills {
        return "A file that fills needs a header with an e-mail or an id, and one more column; \
                name the first with `--map email=HEADER`"
            .into();
    }
    let claims = claims::claims(header, mappings);
    let mut flags = Vec::new();
    if !claims::has_id(&claims) {
        let spare = claims.get(&Field::Email).or(claims.get(&Field::AccountName));
        flags.push(flag(Field::Id, spare.map_or("HEADER", |spare| &header[spare[0].column])));
    }
    if !claims::has_name(&claims) {
        flags.push(flag(Field::Name, "HEADER"));
    }
    format!("The header needs an id (or employee number) and a name; give {}", flags.join(" and "))
}
