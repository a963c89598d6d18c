//! Files in S3, Google Cloud Storage or Azure Blob Storage.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;
use object_store::aws::AmazonS3Builder;
use object_store::azure::MicrosoftAzureBuilder;
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::path::Path;
use object_store::{GetOptions, ObjectMeta, ObjectStore, ObjectStoreExt, RetryConfig};
use tokio::runtime::{Builder, Runtime};

use super::file::{File, Listing};
use crate::input::Input;

/// What one request fetches. A request for a whole file would run into its deadline.
const RANGE_BYTES: u64 = 8 << 20;

type Store = Arc<dyn ObjectStore>;
/// What a request will give.
type Answer<T> = Receiver<object_store::Result<T>>;

/// The caller may have no runtime, or be blocking one.
static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    Builder::new_multi_thread().worker_threads(1).thread_name("bucket").enable_all().build()
});

/// `rest` is the address after its `://`.
pub(super) fn list(scheme: &str, rest: &str) -> io::Result<Listing> {
    let (bucket, path) = rest.split_once('/').unwrap_or((rest, ""));
    let root = format!("{scheme}://{bucket}");
    let store = connect(scheme, &root)?;
    let path = Path::parse(path).map_err(io::Error::other)?;
    let file = |meta: ObjectMeta| {
        let (name, store) = (format!("{root}/{}", meta.location), Arc::clone(&store));
        let version = Some(meta.e_tag.clone().unwrap_or_else(|| meta.last_modified.to_string()));
        let size = meta.size;
        let opener = Arc::new(move || Ok(Input::Stream(Box::new(Download::start(&store, &meta)?))));
        File { key: name.clone(), name, size, version, opener }
    };

    let (lister, prefix) = (Arc::clone(&store), path.clone());
    let mut metas: Vec<_> = wait(&ask(async move { lister.list(Some(&prefix)).try_collect().await })?)?;
    if metas.is_empty() && !path.as_ref().is_empty() {
        let store = Arc::clone(&store);
        return Ok(Listing::One(file(wait(&ask(async move { store.head(&path).await })?)?)));
    }
    metas.sort_by(|one: &ObjectMeta, other| one.location.as_ref().cmp(other.location.as_ref()));
    // A console makes a folder by storing an empty object.
    let is_folder = |meta: &ObjectMeta| {
        let inside = format!("{}/", meta.location);
        let next = metas.partition_point(|other| other.location.as_ref() < inside.as_str());
        let has_files = metas.get(next).is_some_and(|other| other.location.as_ref().starts_with(&inside));
        meta.size == 0 && (has_files || meta.location.extension().is_none())
    };
    Ok(Listing::Folder(metas.iter().filter(|meta| !is_folder(meta)).cloned().map(file).collect()))
}

/// Keys and endpoints come from each cloud's usual variables.
fn connect(scheme: &str, root: &str) -> io::Result<Store> {
    let retry =
        RetryConfig { max_retries: 5, retry_timeout: Duration::from_secs(120), ..RetryConfig::default() };
    Ok(match scheme {
        "s3" => Arc::new(AmazonS3Builder::from_env().with_url(root).with_retry(retry).build()?),
        "gs" => Arc::new(GoogleCloudStorageBuilder::from_env().with_url(root).with_retry(retry).build()?),
        "az" => Arc::new(MicrosoftAzureBuilder::from_env().with_url(root).with_retry(retry).build()?),
        _ => return Err(io::Error::other("the address of a bucket starts with s3://, gs:// or az://")),
    })
}

fn ask<T: Send + 'static>(
    request: impl Future<Output = object_store::Result<T>> + Send + 'static,
) -> io::Result<Answer<T>> {
    let (sender, answer) = sync_channel(1);
    let runtime = RUNTIME.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
    runtime.spawn(async move { sender.send(request.await).is_ok() });
    Ok(answer)
}

fn wait<T>(answer: &Answer<T>) -> io::Result<T> {
    answer.recv().map_err(io::Error::other)?.map_err(|error| match error {
        object_store::Error::NotFound { .. } => {
            io::Error::new(io::ErrorKind::NotFound, "there is nothing at that address")
        }
        object_store::Error::Precondition { .. } => {
            io::Error::other("it was replaced while it was read; run again")
        }
        error => io::Error::other(error.to_string()),
    })
}

/// The version of a file that was listed, with the next range on its way while one is read.
struct Download {
    store: Store,
    meta: ObjectMeta,
    /// Where the ranges end that have been asked for.
    asked: u64,
    next: Option<Answer<Bytes>>,
    range: Cursor<Bytes>,
}

impl Download {
    fn start(store: &Store, meta: &ObjectMeta) -> io::Result<Self> {
        let (store, meta) = (Arc::clone(store), meta.clone());
        let mut download = Self { store, meta, asked: 0, next: None, range: Cursor::default() };
        download.ask_next()?;
        Ok(download)
    }

    fn ask_next(&mut self) -> io::Result<()> {
        let range = self.asked..self.meta.size.min(self.asked + RANGE_BYTES);
        self.asked = range.end;
        let options =
            GetOptions::new().with_range(Some(range.clone())).with_if_match(self.meta.e_tag.clone());
        let (store, path) = (Arc::clone(&self.store), self.meta.location.clone());
        let request = async move { store.get_opts(&path, options).await?.bytes().await };
        self.next = (!range.is_empty()).then(|| ask(request)).transpose()?;
        Ok(())
    }
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.range.position() == self.range.get_ref().len() as u64
            && let Some(next) = &self.next
        {
            self.range = Cursor::new(wait(next)?);
            self.ask_next()?;
        }
        self.range.read(buffer)
    }
}
