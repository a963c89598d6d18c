//! Bills in a ZIP archive.

use std::io::{self, BufReader, Read};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use crate::BillError;
use crate::delivery::may_be_a_bill;
use crate::input::{Progress, SharedFile, Stream};

/// Each holds a decoder until it is read.
const MOST_FILES: usize = 1000;

/// The files that may be bills, with their names. `None` if the archive is a workbook, or anything else that the
/// reader of tables can say more about.
pub(super) fn files(
    file: &SharedFile,
    progress: &Progress,
) -> Result<Option<Vec<(String, Stream)>>, BillError> {
    let refusal = |why: String| BillError::Delivery(why);
    let Ok(mut archive) = ZipArchive::new(BufReader::new(file.clone())) else { return Ok(None) };
    if ["[Content_Types].xml", "mimetype"].iter().any(|name| archive.index_for_name(name).is_some()) {
        return Ok(None);
    }
    if archive.len() > MOST_FILES {
        return Err(refusal(format!("it holds more than {MOST_FILES} files, which is the limit; unpack it")));
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(io::Error::other)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if !entry.is_file() || !may_be_a_bill(&name) {
            continue;
        }
        let packed = file.at(entry.data_start().unwrap_or(file.length)).take(entry.compressed_size());
        let stream: Stream = match entry.compression() {
            _ if entry.encrypted() => return Err(refusal("it has a password; unpack it".to_owned())),
            CompressionMethod::STORE => progress.counting(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(progress.counting(packed))),
            _ => return Err(refusal("it is packed by another method than Deflate; unpack it".to_owned())),
        };
        files.push((name, Box::new(Checked(CrcReader::new(stream), entry.crc32())) as Stream));
    }
    if files.is_empty() { Err(refusal("it holds no bill".to_owned())) } else { Ok(Some(files)) }
}

/// The `zip` crate's own reader borrows its archive, and so cannot be handed to the threads.
struct Checked(CrcReader<Stream>, u32);

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        if read == 0 && !buffer.is_empty() && self.0.crc().sum() != self.1 {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "its ZIP data is damaged; copy it again"));
        }
        Ok(read)
    }
}
