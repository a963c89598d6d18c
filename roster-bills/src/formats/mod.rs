//! Telling a file's format by its content, and starting to read it.

mod json;
mod ordered;
#[cfg(feature = "parquet")]
mod parquet;
pub(crate) mod table;
mod zip;

use self::ordered::Job;
pub(crate) use self::ordered::Reading;
use crate::input::{Input, Progress, SharedFile, Stream, peek};
use crate::{BillError, Settings};

const PARQUET: &[u8] = b"PAR1";
const ZIP: &[u8] = b"PK\x03\x04";

/// What a file turned out to be.
pub(crate) enum Opened {
    Rows(Reading),
    /// The files in a ZIP archive, with their names.
    Archive(Vec<(String, Stream)>),
    Empty,
}

pub(crate) fn open(
    input: Input,
    progress: &Progress,
    settings: &Settings,
    is_compared: bool,
) -> Result<Opened, BillError> {
    let job = Job { settings, is_compared };
    let (start, file, progress) = match input {
        Input::Packed(stream) => return open_stream(stream, job),
        Input::File(file) => {
            let file = SharedFile::new(file)?;
            (peek(file.clone(), 4)?.0, file, progress.clone())
        }
        Input::Stream(stream) => match peek(progress.counting(stream), 4)? {
            (start, stream) if start == PARQUET || start == ZIP => {
                (start, SharedFile::copy_of(stream)?, Progress::default())
            }
            (_, stream) => return open_stream(stream, job),
        },
    };
    if start == PARQUET {
        #[cfg(feature = "parquet")]
        return ordered::without_panic(|| parquet::open(file, progress, job)).map(Opened::Rows);
        #[cfg(not(feature = "parquet"))]
        return Err(BillError::Parquet("the feature is off".to_owned()));
    }
    if start == ZIP
        && let Some(files) = zip::files(&file, &progress)?
    {
        return Ok(Opened::Archive(files));
    }
    open_stream(progress.counting(file), job)
}

fn open_stream(stream: Stream, job: Job<'_>) -> Result<Opened, BillError> {
    let (start, stream) = peek(roster_table::unpack(stream)?, 64)?;
    let text = start.strip_prefix(json::BYTE_ORDER_MARK).unwrap_or(&start).trim_ascii_start();
    match text {
        _ if start.is_empty() => Ok(Opened::Empty),
        [b'{', ..] => json::open(stream, job).map(Opened::Rows),
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => Err(BillError::Delivery(
            "it is one JSON list; export it as JSON lines, with a row on each".to_owned(),
        )),
        _ => table::open(stream, job).map(Opened::Rows),
    }
}
