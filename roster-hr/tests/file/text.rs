use roster_core::SourceError;
use roster_hr::file::FileSettings;

use crate::support::{assert_refused, assert_says, each, fetch, fixture, run, try_fetch};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_byte_order_mark_outranks_the_setting() {
    let text = "\u{feff}id\tname\r\n1\t苏念\r\n";
    for bytes in [utf16(text), text.encode_utf16().flat_map(u16::to_be_bytes).collect(), text.into()] {
        assert_eq!(each(&fetch(&bytes), |person| person.name), ["苏念"]);
        assert_eq!(try_fetch(&bytes, &[("--encoding", "gbk")]).unwrap().people, fetch(&bytes).people);
    }
}

#[test]
fn other_encodings_have_to_be_named() {
    let export = fixture("hr-export-zh.csv");
    let (gbk, ..) = encoding_rs::GBK.encode(&export);
    assert_refused(&gbk, &["line 1", "--encoding"]);
    assert_eq!(try_fetch(&gbk, &[("--encoding", "gbk")]).unwrap().people, fetch(&export).people);

    let unmarked = utf16("id,name\n1,Ada\n");
    assert_refused(&unmarked, &["line 1", "--encoding"]);
    assert_eq!(
        try_fetch(&unmarked, &[("--encoding", "utf-16le")]).unwrap().people,
        fetch("id,name\n1,Ada\n").people
    );
}

#[test]
fn undecodable_bytes_are_never_replaced() {
    assert_refused(b"id,name\r\n\r\n1,\"Ada\r\nZo\xeb\"\r\n", &["line 4", "UTF-8", "--encoding"]);
    assert_refused(b"\xef\xbb\xbfid,name\n1,Zo\xeb\n", &["line 2", "--encoding"]);
    let cut_off = try_fetch(b"id,name\n1,Ada\n2,\xcb", &[("--encoding", "gbk")]);
    assert_says(cut_off.unwrap_err(), &["line 3", "GBK", "--encoding"]);
}

#[test]
fn what_is_not_a_table_is_named() {
    assert_refused("", &["empty"]);
    assert_refused("\n<html><table><tr><td>id</td>", &["HTML"]);
    assert_refused("<?xml version=\"1.0\"?><Workbook>", &["XML"]);
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", &[".xls", "password"]);
    assert_refused("%PDF-1.7", &["PDF"]);
    assert_refused("PK\x03\x04 and no more", &["damaged workbook"]);
}

#[test]
fn a_missing_file_is_named_and_may_turn_up_later() {
    let directory = tempfile::tempdir().unwrap();
    let error = run(FileSettings::new(directory.path().join("people.csv"))).unwrap_err();
    assert!(matches!(error, SourceError::Unavailable(_)));
    assert_says(error, &["cannot read", "people.csv"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert_says(run(FileSettings::new(file.path())).unwrap_err(), &["larger than 1 GiB"]);
}

#[test]
fn a_url_is_refused_without_being_quoted() {
    let error = run(FileSettings::new("mysql://roster:hunter2@127.0.0.1/people")).unwrap_err();
    assert!(matches!(error, SourceError::Settings(_)) && !format!("{error:?}").contains("hunter2"));
}
