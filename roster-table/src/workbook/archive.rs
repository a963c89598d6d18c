//! Measuring a workbook's parts before they are read, since calamine keeps whatever it is given.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::Event;
use zip::ZipArchive;

use super::damaged;
use crate::TableError;
use crate::limits::{SHARED_TEXT_BYTES, UNPACKED_BYTES, XML_BYTES};

/// The parts that are kept whole, by the ends of their names.
const KEPT: [(&str, u64); 4] = [
    ("sharedstrings.xml", SHARED_TEXT_BYTES),
    ("styles.xml", XML_BYTES),
    ("workbook.xml", XML_BYTES),
    (".rels", XML_BYTES),
];

/// The sizes can be trusted, since `zip` refuses to unpack more than an entry declares.
pub(super) fn check(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.bin").is_some() || archive.index_for_name("mimetype").is_some() {
        return Err(TableError::NotATable { what: "an .xlsb or OpenDocument file".to_owned() });
    }
    if archive.index_for_name("[Content_Types].xml").is_none() && archive.len() == 1 {
        return Err(TableError::NotATable {
            what: "a ZIP archive, which has to be unpacked first".to_owned(),
        });
    }
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
        unpacked = unpacked.saturating_add(size);
        if unpacked > UNPACKED_BYTES {
            return Err(too_large("it unpacks to", UNPACKED_BYTES));
        }
        if let Some((end, most)) = KEPT.into_iter().find(|&(end, most)| name.ends_with(end) && size > most) {
            return Err(too_large(&format!("its part {end} has"), most));
        }
        if name.ends_with("styles.xml") {
            check_styles(part)?;
        } else if size > XML_BYTES && size / 2 > part.compressed_size() {
            // Pictures are large too, but they are no XML, and packing does not shrink them.
            check_rows(part)?;
        }
    }
    Ok(())
}

/// A row is kept until it ends, as is each item of the other long lists in a workbook.
fn check_rows(part: impl Read) -> Result<(), TableError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part).take(XML_BYTES));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            _ if xml.get_ref().limit() == 0 => {
                return Err(too_large("one of its rows or lists has", XML_BYTES));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(tag)) => {
                depth = depth.saturating_sub(1);
                if matches!((depth, tag.local_name().as_ref()), (2, "row") | (1, "si" | "r" | "c")) {
                    xml.get_mut().set_limit(XML_BYTES);
                }
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => return Err(damaged(error)),
        }
    }
}

/// Each cell style gets its own copy of a font's name and of a number format, however long they are.
fn check_styles(part: impl Read) -> Result<(), TableError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
    xml.config_mut().check_end_names = false;
    let (mut buffer, mut styles, mut longest) = (Vec::new(), 0, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => styles += u64::from(tag.local_name().as_ref() == "xf"),
            Event::Eof => return Ok(()),
            _ => {}
        }
        longest = longest.max(buffer.len() as u64);
        if styles * (size_of::<calamine::Style>() as u64 + longest) > SHARED_TEXT_BYTES {
            return Err(too_large("its cell styles take", SHARED_TEXT_BYTES));
        }
    }
}

fn too_large(what: &str, most: u64) -> TableError {
    TableError::too_large(format!("{what} more than {} MiB", most >> 20))
}
