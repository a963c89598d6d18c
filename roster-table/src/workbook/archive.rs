//! Measuring a workbook's parts before they are read, since calamine keeps whatever it is given.

use std::io::{self, BufReader, Cursor, Read};

use memchr::memmem;
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::TableError;
use crate::limits::{SHARED_TEXT_BYTES, UNPACKED_BYTES, XML_BYTES, xml_when_packed};

/// The parts that are kept whole, by the ends of their names.
const KEPT: [(&str, u64); 4] = [
    ("sharedstrings.xml", SHARED_TEXT_BYTES),
    ("styles.xml", XML_BYTES),
    ("workbook.xml", XML_BYTES),
    (".rels", XML_BYTES),
];

/// What a workbook's sheets may have beyond values. calamine parses a sheet again for each, and most have neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub(super) merged_cells: bool,
    pub(super) formulas: bool,
}

/// The sizes can be trusted, since `zip` refuses to unpack more than an entry declares.
pub(super) fn check(bytes: &[u8]) -> Result<Extras, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(TableError::damaged)?;
    if archive.index_for_name("xl/workbook.bin").is_some() || archive.index_for_name("mimetype").is_some() {
        return Err(TableError::NotATable { what: "an .xlsb or OpenDocument file".to_owned() });
    }
    if archive.index_for_name("[Content_Types].xml").is_none() && archive.len() == 1 {
        return Err(TableError::NotATable {
            what: "a ZIP archive, which has to be unpacked first".to_owned(),
        });
    }
    let (mut unpacked, mut extras) = (0_u64, Extras::default());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(TableError::damaged)?;
        let (name, size) = (String::from_utf8_lossy(part.name_raw()).to_lowercase(), part.size());
        unpacked = unpacked.saturating_add(size);
        if unpacked > UNPACKED_BYTES {
            return Err(too_large("it unpacks to", UNPACKED_BYTES));
        }
        if let Some((end, most)) = KEPT.into_iter().find(|&(end, most)| name.ends_with(end) && size > most) {
            return Err(too_large(&format!("its part {end} has"), most));
        }
        // One huge cell is kept until it ends, so only this bounds it.
        let most = xml_when_packed(part.compressed_size());
        if size > most {
            return Err(TableError::too_dense(format!("{} MiB of XML", most >> 20)));
        }
        if name.ends_with("styles.xml") {
            check_styles(part)?;
        } else if name.ends_with(".xml") && !KEPT.iter().any(|(end, _)| name.ends_with(end)) {
            extras.look_in(part).map_err(TableError::damaged)?;
        }
    }
    Ok(extras)
}

impl Extras {
    /// Only searches the bytes, which takes a fraction of the time that parsing them does.
    fn look_in(&mut self, mut part: impl Read) -> io::Result<()> {
        const MERGED: &str = "mergeCell";
        let mut window = Vec::new();
        while part.by_ref().take(1 << 16).read_to_end(&mut window)? > 0 {
            let has = |tag: &str| memmem::find(&window, tag.as_bytes()).is_some();
            self.merged_cells |= has(MERGED);
            self.formulas |= has("/f>") || has(":f>");
            window.drain(..window.len().saturating_sub(MERGED.len()));
        }
        Ok(())
    }
}

/// Each cell style gets its own copy of a font's name and of a number format, however long they are.
fn check_styles(part: impl Read) -> Result<(), TableError> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
    xml.config_mut().check_end_names = false;
    let (mut buffer, mut styles, mut longest) = (Vec::new(), 0, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(TableError::damaged)? {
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
