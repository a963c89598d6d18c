//! The lists of parts that AWS and Azure write beside each issue of a month.

use std::cmp::Reverse;
use std::io::Read;

use roster_core::costs::Month;
use serde::Deserialize;

use super::file::File;
use super::names::{file_name, folders, month_folder};
use crate::BillError;
use crate::cells::months;
use crate::input::Input;

/// Real ones are well under a megabyte.
const MOST_BYTES: u64 = 16 << 20;
/// Azure's kinds of export that are bills, the best last. The amortized one gives a reservation to its users.
const AZURE_TYPES: [&str; 4] = ["Usage", "ActualCost", "AmortizedCost", "FocusCost"];

pub(super) struct Manifest<'f> {
    pub(super) file: &'f File,
    pub(super) cloud: &'static str,
    pub(super) month: Option<Month>,
    /// What all issues of one month have in common.
    pub(super) series: String,
    /// The highest of a series is current. `None` if it lists no bill, but prices or the like.
    pub(super) rank: Option<(usize, String, Reverse<usize>)>,
    pub(super) parts: Vec<Listed>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Listed {
    /// From the root of the bucket that it was written to.
    #[serde(rename = "blobName")]
    pub(super) key: String,
    #[serde(rename = "byteCount")]
    pub(super) size: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    /// CUR 1 has `reportKeys`, and later exports have `dataFiles`.
    #[serde(alias = "reportKeys")]
    data_files: Option<Vec<String>>,
    blobs: Option<Vec<Listed>>,
    #[serde(default)]
    export_config: Export,
    #[serde(default)]
    run_info: Run,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Export {
    resource_id: Option<String>,
    r#type: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Run {
    start_date: String,
    submitted_time: String,
}

impl<'f> Manifest<'f> {
    /// `None` if it is of another kind, such as those that AWS writes for Redshift.
    pub(super) fn read(file: &'f File) -> Result<Option<Self>, BillError> {
        let written = parse(file).map_err(|error| error.within(&file.name))?;
        let in_month = month_folder(&file.key);
        let folder =
            in_month.map(|(folder, _)| folder).or_else(|| folders(&file.key).next()).unwrap_or_default();
        let (month, name) = (in_month.map(|(_, month)| month), file_name(&file.key));
        let Written { data_files, blobs, export_config: export, run_info: run } = written;

        if let Some(keys) = data_files {
            let parts: Vec<_> = keys.into_iter().map(|key| Listed { key, size: None }).collect();
            let month = month.or_else(|| Some(month_folder(&parts.first()?.key)?.1));
            // Each issue's folder has a copy, and the one above them is of the current issue.
            let rank = Some((0, String::new(), Reverse(folders(&file.key).count())));
            return Ok(Some(Self {
                file,
                cloud: "aws",
                month,
                series: format!("{folder}/{name}"),
                rank,
                parts,
            }));
        }
        let Some(parts) = blobs else { return Ok(None) };
        // Two exports of one scope hold the same charges.
        let id = export.resource_id.unwrap_or_else(|| folder.to_owned()).to_lowercase();
        let scope = id.split("/providers/microsoft.costmanagement/").next().unwrap_or_default();
        let series = format!("{scope} {}", run.start_date.get(..10).unwrap_or(folder));
        let kind = export
            .r#type
            .map_or(Some(0), |kind| AZURE_TYPES.iter().position(|known| known.eq_ignore_ascii_case(&kind)));
        let rank = kind.map(|kind| (kind, run.submitted_time, Reverse(0)));
        let month = run.start_date.get(..7).and_then(months::read).or(month);
        Ok(Some(Self { file, cloud: "azure", month, series, rank, parts }))
    }

    /// Each of its parts among the sorted `files`.
    ///
    /// A bucket may have been copied in part and to anywhere, so a part is looked for under each folder above
    /// the manifest, by each ending of its key. The first way that finds any has to find all.
    pub(super) fn locate(&self, files: &'f [File]) -> Vec<Option<&'f File>> {
        let find = |folder: &str, cut: usize, part: &Listed| {
            let key = format!("{folder}/{}", part.key.splitn(cut + 1, '/').nth(cut)?);
            files.binary_search_by(|file| file.key.cmp(&key)).ok().map(|at| &files[at])
        };
        let deepest = self.parts.first().map_or(0, |part| part.key.matches('/').count());
        // All issues name their parts alike, so a bare name counts only beside the manifest.
        let ways = folders(&self.file.key).enumerate().flat_map(|(height, folder)| {
            (0..=deepest)
                .filter(move |&cut| height == 0 || cut < deepest || cut == 0)
                .map(move |cut| (folder, cut))
        });
        let mut found =
            ways.map(|(folder, cut)| Vec::from_iter(self.parts.iter().map(|part| find(folder, cut, part))));
        found.find(|parts| parts.iter().any(Option::is_some)).unwrap_or_else(|| vec![None; self.parts.len()])
    }
}

fn parse(file: &File) -> Result<Written, BillError> {
    let stream = match file.open()? {
        Input::Stream(stream) | Input::Packed(stream) => stream,
        Input::File(file) => Box::new(file),
    };
    let mut text = String::new();
    stream.take(MOST_BYTES).read_to_string(&mut text)?;
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| BillError::Delivery(format!("it is no whole manifest ({error}); copy it again")))
}
