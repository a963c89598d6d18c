//! Choosing the source.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use roster_core::Source;
use roster_hr::file::FileSource;

use super::file_flags::FileArgs;
use super::systems::{Open, SYSTEMS, Watcher, bar};
use crate::failure::Usage;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Files (later syncs remember each option, until it is given as '')")]
pub(crate) struct SourceArgs {
    /// lark, bamboohr, entra, workday, active-directory, okta, google, dingtalk, wecom, github, or the path of a
    /// CSV, TSV or XLSX file
    #[arg(default_value = "lark", help_heading = None)]
    source: Option<PathBuf>,

    #[command(flatten)]
    file: FileArgs,
}

impl SourceArgs {
    /// Only `serve` can do without a source.
    pub(crate) fn is_named(&self) -> bool {
        self.source.is_some()
    }

    pub(crate) fn has_file_flags(&self) -> bool {
        self.file != FileArgs::default()
    }

    fn source(&self) -> &Path {
        self.source.as_deref().unwrap_or(Path::new(""))
    }

    fn system(&self) -> Option<(&'static str, Open)> {
        SYSTEMS.into_iter().find(|(kind, _)| self.source().as_os_str() == *kind)
    }

    /// The source's kind, which is known even if it cannot be opened.
    pub(crate) fn label(&self) -> &'static str {
        self.system().map_or("file", |(kind, _)| kind)
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Source>> {
        self.open_watched(Box::new(drop))
    }

    pub(super) fn open_with_bar(&self) -> Result<Box<dyn Source>> {
        self.open_watched(bar(self.label())?)
    }

    fn open_watched(&self, watcher: Watcher) -> Result<Box<dyn Source>> {
        let (source, file) = (self.source(), &self.file);
        if let Some((kind, open)) = self.system() {
            let flags =
                "--map, --status, --date-format, --encoding, --sheet, --department-separator and --exclude";
            ensure!(
                !self.has_file_flags(),
                Usage(format!("{flags} are for files, and do nothing for {kind}"))
            );
            return open(watcher);
        }

        // A bare word that names no file is more likely a mistyped system than a missing export.
        let is_a_word = source.extension().is_none() && source.components().count() < 2;
        let systems = SYSTEMS.map(|(kind, _)| kind).join(", ");
        ensure!(
            !is_a_word || source.exists(),
            Usage(format!("{source:?} is neither a file nor one of {systems}"))
        );

        Ok(Box::new(FileSource::new(file.settings(source)?)?))
    }
}
