//! `chart`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::Utc;
use roster_core::Digest;
use roster_views::chart;
use serde_json::json;

use super::Global;
use super::scene::At;
use crate::output;

const DEFAULT_FILE: &str = "org.html";

#[derive(Debug, clap::Args)]
pub(super) struct Chart {
    /// The file to write [default: standard output, or org.html if that is a terminal or --json is given]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The page's heading, such as the company's name [default: after the top group, if there is only one]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Mark the hires and moves of this many days
    #[arg(long, default_value_t = chart::RECENT_DAYS, value_parser = clap::value_parser!(u16).range(1..))]
    days: u16,

    #[command(flatten)]
    at: At,
}

impl Chart {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        let database = global.database()?;
        let store = database.existing().await?;
        let (scene, now) = (self.at.scene_in(store).await?, Utc::now());
        let (timeline, roster, at) = (&scene.timeline, scene.roster(), scene.at.filter(|&at| at < now));
        let recent = &Digest::load(store, chart::period(at.unwrap_or(now), self.days)).await?;
        let unseen = &chart::unseen(chart::said(store, &roster_core::health(store).await?).await?);
        let title = self.title.as_deref();
        let page = chart::Chart { title, timeline, at, roster, recent, unseen, calendar: None, costs: None }
            .page(None)
            .html;

        let needs_file = global.json || io::stdout().is_terminal();
        let Some(file) = self.output.as_deref().or(needs_file.then_some(Path::new(DEFAULT_FILE))) else {
            return output::print(&page);
        };
        database.keep_out(Some(file))?;
        replace(file, &page).with_context(|| format!("could not write {}", file.display()))?;

        let people = roster.active_employees().count();
        if global.json {
            return output::print_json(&json!({ "output": file.to_string_lossy(), "people": people }));
        }
        output::remark(&format!("Wrote a chart of {} to {}", output::people(people), file.display()));
        Ok(())
    }
}

/// Writes a new file beside the old one and then swaps them, so that a failure leaves the old one whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if old.is_file() => {
            // A swap would get round the file's own protection.
            File::options().write(true).open(path)?;
            fs::canonicalize(path)?
        }
        None if !path.is_symlink() => std::path::absolute(path)?,
        // A pipe, a device or a link to nothing has no content to lose.
        _ => return fs::write(path, text),
    };
    let folder = target.parent().unwrap_or(&target);
    let swapped =
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).and_then(|mut new| {
            if let Some(old) = &old {
                new.as_file().set_permissions(old.permissions())?;
            }
            new.as_file_mut().write_all(text.as_bytes())?;
            new.as_file().sync_all()?;
            Ok(new.persist(&target).map(drop)?)
        });
    match swapped.as_ref().map_err(io::Error::kind) {
        // The file can be written but not swapped: its folder is closed, or it is mounted into a container.
        Err(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy) => {
            fs::write(path, text)
        }
        _ => swapped,
    }
}
