use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::workbooks::bill;
use crate::{assert_says, open, rows};

pub(crate) fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes.as_ref()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn gzip_is_read_as_what_it_holds() {
    let in_two_parts = [gzip("\u{feff}owner;cost\nada;1\n"), gzip("bo;2\n")].concat();
    for packed in [in_two_parts, gzip(bill(|_| {}))] {
        assert_eq!(rows(open(&packed[..]).unwrap()), ["2: ada|1", "3: bo|2"]);
    }
}

#[test]
fn gzip_that_is_cut_off_or_damaged_is_refused() {
    let mut packed = gzip("owner,cost\nada,1\n");
    for length in 2..packed.len() {
        assert_says(open(&packed[..length]).unwrap_err(), &["gzip", "cut off"]);
    }
    let checksum = packed.len() - 8;
    packed[checksum] ^= 1;
    assert_says(open(&packed[..]).unwrap_err(), &["gzip", "damaged"]);
}

#[test]
fn other_packings_are_named() {
    assert_says(open(&gzip(gzip("owner"))[..]).unwrap_err(), &["more than once"]);
    assert_says(open(&b"PAR1\x15\x04"[..]).unwrap_err(), &["Parquet"]);
    assert_says(open(&b"\x28\xb5\x2f\xfd"[..]).unwrap_err(), &["zstd"]);
}
