//! Looking at a workbook's ZIP archive before it is unpacked.

use std::io::Cursor;

use zip::ZipArchive;

use super::damaged;
use crate::{TableError, limits};

/// The sizes can be trusted, since `zip` refuses to unpack more than an entry declares.
pub(super) fn check(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.bin").is_some() || archive.index_for_name("mimetype").is_some() {
        return Err(TableError::NotATable { what: "an .xlsb or OpenDocument file".to_owned() });
    }
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if unpacked > limits::UNPACKED_BYTES {
        let most = limits::UNPACKED_BYTES >> 30;
        return Err(TableError::too_large(format!("it unpacks to more than {most} GiB")));
    }
    Ok(())
}
