//! The bytes of a table: unpacking them, and telling what they are not.

use std::fs::File;
use std::io::{self, Chain, Cursor, ErrorKind, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::{TableError, limits};

/// A reader with the bytes that were looked at put back in front.
pub(crate) type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;

/// What [`unpack`] gives.
#[derive(Debug)]
pub struct Unpacked<R>(Packing<Rewound<R>>);

#[derive(Debug)]
enum Packing<R> {
    Plain(R),
    Gzip(Box<MultiGzDecoder<R>>),
}

/// Streams what is inside gzip, and any other input as it is.
pub fn unpack<R: Read>(mut reader: R) -> io::Result<Unpacked<R>> {
    let start = take(&mut reader, 2)?;
    let is_gzip = is_gzip(&start);
    let reader = Cursor::new(start).chain(reader);
    Ok(Unpacked(if is_gzip {
        Packing::Gzip(Box::new(MultiGzDecoder::new(reader)))
    } else {
        Packing::Plain(reader)
    }))
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.0 {
            Packing::Plain(reader) => reader.read(buffer),
            Packing::Gzip(reader) => reader.read(buffer).map_err(|error| match error.kind() {
                ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => io::Error::new(
                    ErrorKind::InvalidData,
                    format!("its gzip data is damaged or cut off ({error}); copy it again"),
                ),
                _ => error,
            }),
        }
    }
}

pub(crate) fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b])
}

/// All of a file, for a [`Grid`](crate::Grid).
pub fn read_file(path: &Path) -> Result<Vec<u8>, TableError> {
    let file = File::open(path)?;
    read_whole(&file, file.metadata()?.len())
}

/// A `known_size` past the limit saves reading. A pipe has none, and is cut off at the limit.
pub(crate) fn read_whole(reader: impl Read, known_size: u64) -> Result<Vec<u8>, TableError> {
    let mut bytes = Vec::new();
    if known_size > limits::FILE_BYTES
        || reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::FILE_BYTES
    {
        return Err(TableError::too_large(format!("it is larger than {} GiB", limits::FILE_BYTES >> 30)));
    }
    Ok(bytes)
}

/// The first `most` bytes, or all if there are fewer.
pub(crate) fn take(reader: &mut impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Names the things that are most often given in place of a table.
pub(crate) fn refuse_other_formats(start: &[u8]) -> Result<(), TableError> {
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let what = match &start.to_ascii_lowercase()[..] {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an old .xls workbook, or one with a password",
        [0x1f, 0x8b, ..] => "compressed with gzip more than once",
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'x', b'z', ..] => "compressed with zstd or xz",
        [b'p', b'a', b'r', b'1', 0x15, ..] => {
            "a Parquet file, which is read only as a bill, and not inside gzip"
        }
        start if start.starts_with(b"%pdf") => "a PDF document",
        [b'<', b'!' | b'?', ..] => "HTML or XML",
        start if start.starts_with(b"<html") || start.starts_with(b"<table") => "HTML or XML",
        _ => return Ok(()),
    };
    Err(TableError::NotATable { what: what.to_owned() })
}
