//! Choosing the files that hold the current issue of each month.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use roster_core::costs::Month;

use super::disk;
use super::file::{File, Listing};
use super::manifest::Manifest;
use super::names::{alibaba_month, file_name, folders, is_manifest, may_be_a_bill, month_folder};
use crate::BillError;

/// A file that is to be read.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) file: File,
    /// The name of the manifest that lists it.
    pub(super) manifest: Option<Arc<str>>,
    /// As far as these are known without reading it.
    pub(super) cloud: &'static str,
    pub(super) month: Option<Month>,
}

pub(super) fn at(path: &Path) -> Result<Vec<Found>, BillError> {
    let found = match list(path)? {
        Listing::One(file) if is_manifest(&file.key) => of_manifest(&file)?,
        Listing::One(file) => vec![unlisted(&file)],
        Listing::Folder(files) => of_folder(&files)?,
    };
    if found.is_empty() { Err(BillError::Delivery("it holds no bill".to_owned())) } else { Ok(found) }
}

fn list(path: &Path) -> Result<Listing, BillError> {
    match path.to_str().and_then(|path| path.split_once("://")) {
        #[cfg(feature = "buckets")]
        Some((scheme, rest)) => Ok(super::bucket::list(scheme, rest)?),
        #[cfg(not(feature = "buckets"))]
        Some(_) => Err(BillError::Delivery("reading a bucket takes the feature `buckets`".to_owned())),
        None => Ok(disk::list(path)?),
    }
}

fn of_manifest(file: &File) -> Result<Vec<Found>, BillError> {
    let Some(manifest) = Manifest::read(file)? else { return Ok(Vec::new()) };
    // The parts are somewhere in the export's folder, which is above the month's, and above AWS's `metadata`.
    let mut above = folders(month_folder(&file.key).map_or(&file.key, |(folder, _)| folder));
    let export = above.find(|folder| file_name(folder) != "metadata").unwrap_or_default();
    match list(Path::new(&format!("{export}/")))? {
        Listing::Folder(files) => listed(&manifest, &files),
        Listing::One(_) => listed(&manifest, &[]),
    }
}

/// What the current manifests list, and every bill that is not part of an issue.
fn of_folder(files: &[File]) -> Result<Vec<Found>, BillError> {
    let manifests = files.iter().filter(|file| is_manifest(&file.key)).map(Manifest::read);
    let manifests: Vec<_> = manifests.filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let mut best = BTreeMap::new();
    for Manifest { series, rank, .. } in &manifests {
        best.entry(series).and_modify(|best| *best = rank.max(*best)).or_insert(rank);
    }

    // The files and the months' folders that manifests speak for.
    let (mut found, mut claimed) = (Vec::new(), BTreeSet::new());
    for manifest in &manifests {
        if manifest.rank.is_some() && *best[&manifest.series] == manifest.rank {
            found.extend(listed(manifest, files)?);
        }
        for file in manifest.locate(files).into_iter().flatten().chain([manifest.file]) {
            claimed.insert(month_folder(&file.key).map_or(file.key.as_str(), |(folder, _)| folder));
        }
    }
    let is_claimed = |key: &str| claimed.contains(key) || folders(key).any(|folder| claimed.contains(folder));
    let others: Vec<_> =
        files.iter().filter(|file| may_be_a_bill(&file.key) && !is_claimed(&file.key)).collect();

    // Alibaba writes a file for each day, and in the end one for the month, which repeats them.
    let alibaba: BTreeSet<_> = others.iter().filter_map(|file| alibaba_month(&file.key)).collect();
    let is_replaced =
        |key| alibaba_month(key).is_some_and(|(month, is_day)| is_day && alibaba.contains(&(month, false)));
    found.extend(others.iter().filter(|file| !is_replaced(&file.key)).map(|file| unlisted(file)));
    Ok(found)
}

fn listed<'f>(manifest: &Manifest<'f>, files: &'f [File]) -> Result<Vec<Found>, BillError> {
    let name: Arc<str> = manifest.file.name.as_str().into();
    let found =
        manifest.parts.iter().zip(manifest.locate(files)).map(|(part, file)| match (file, part.size) {
            (None, _) => Err(format!("{name} lists {}, which is missing; copy it again", part.key)),
            (Some(file), Some(size)) if size != file.size => Err(format!(
                "{} has {} bytes, but its manifest lists {size}; copy it again",
                file.name, file.size
            )),
            (Some(file), _) => Ok(Found {
                file: file.clone(),
                manifest: Some(Arc::clone(&name)),
                cloud: manifest.cloud,
                month: manifest.month,
            }),
        });
    found.collect::<Result<_, _>>().map_err(BillError::Delivery)
}

fn unlisted(file: &File) -> Found {
    Found {
        file: file.clone(),
        manifest: None,
        cloud: "",
        month: month_folder(&file.key).map(|(_, month)| month),
    }
}
