//! Bills in JSON lines, as BigQuery exports them. A nested field is a column such as `project.id`.

use std::borrow::Cow;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

use foldhash::HashMap;
use roster_table::limits;
use roster_table::text::{quoted, word};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::ordered::{self, Job, Output, Reading};
use super::table::MOST_THREADS;
use crate::cells::{Cell, Row};
use crate::header::Header;
use crate::input::Stream;
use crate::rows::Saved;
use crate::{BillError, Place, layouts};

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BLOCK_BYTES: u64 = 1 << 19;
/// No known column is deeper than `project.labels`. What is below this stays in its cell.
const MOST_DEPTH: usize = 2;
const MOST_KEYS: usize = 2000;

/// Some whole lines.
#[derive(Default)]
struct Block {
    bytes: Vec<u8>,
    lines_before: u64,
}

/// The keys that the rows have.
struct Columns {
    header: Vec<String>,
    /// By letters and digits.
    positions: HashMap<String, usize>,
    /// Whether any key is a tag, so that none can be passed over.
    is_plain: bool,
}

struct Line<'a> {
    number: u64,
    /// As they are written, and empty where the row lacks the key.
    cells: Vec<&'a str>,
}

pub(super) fn open(stream: Stream, job: Job<'_>) -> Result<Reading, BillError> {
    let (mut text, mut lines) = (BufReader::new(stream), 0);
    let mut take = move |block: &mut Block| block.fill(&mut text, &mut lines);
    let mut first = Block::default();
    take(&mut first)?;

    let columns = Columns::of(&first)?;
    let mut reader = job.reader(&columns.header)?;
    let mut top = Vec::new();
    columns.each_line(&first, |line| {
        top.push(line);
        Ok(())
    })?;
    reader.settle(&top, Saved::default(), job.settings)?;

    let read =
        move |block: &Block, output: &mut Output<'_, '_>| columns.each_line(block, |line| output.add(&line));
    Ok(ordered::start(job.threads(MOST_THREADS), reader, ordered::after(first, take), read)?)
}

impl Block {
    /// Takes the next lines, and says whether there were any.
    fn fill(&mut self, text: &mut impl BufRead, lines: &mut u64) -> Result<bool, BillError> {
        self.bytes.clear();
        self.lines_before = *lines;
        text.take(BLOCK_BYTES).read_to_end(&mut self.bytes)?;
        let rest = text.take(limits::ROW_BYTES as u64).read_until(b'\n', &mut self.bytes)?;
        *lines += memchr::memchr_iter(b'\n', &self.bytes).count() as u64;
        if rest == limits::ROW_BYTES {
            return Err(too_large(*lines + 1));
        }
        Ok(!self.bytes.is_empty())
    }

    /// Those that are not blank, with their numbers.
    fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', &self.bytes).chain([self.bytes.len()]).map(move |end| {
            let line = &self.bytes[std::mem::replace(&mut start, end + 1)..end];
            line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii()
        });
        (self.lines_before + 1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }
}

impl Columns {
    /// The keys in the first rows, and those that the cloud may give later, since BigQuery leaves out a null.
    fn of(top: &Block) -> Result<Self, BillError> {
        let mut columns = Self { header: Vec::new(), positions: HashMap::default(), is_plain: true };
        for (number, line) in top.lines() {
            each_field(number, line, &mut |path, _| columns.add(path))?;
            if columns.header.len() > MOST_KEYS {
                return Err(too_large(number));
            }
        }
        let header = Header::new(&columns.header);
        let layout = layouts::of(&header);
        let dates =
            if header.has_any(layout.start) { [layout.end, layout.month].concat() } else { Vec::new() };
        columns.is_plain = layout.is_plain();
        if !columns.is_plain {
            layout.optional_columns().chain(dates).for_each(|name| columns.add(name));
        }
        Ok(columns)
    }

    fn add(&mut self, path: &str) {
        self.positions.entry(word(path)).or_insert_with(|| {
            self.header.push(path.to_owned());
            self.header.len() - 1
        });
    }

    fn each_line<'a>(
        &self,
        block: &'a Block,
        mut each: impl FnMut(Line<'a>) -> Result<(), BillError>,
    ) -> Result<(), BillError> {
        let mut as_spelt: HashMap<String, Option<usize>> = HashMap::default();
        for (number, line) in block.lines() {
            let (mut cells, mut unknown) = (vec![""; self.header.len()], None);
            each_field(number, line, &mut |path, value| {
                let position = as_spelt.get(path).copied().unwrap_or_else(|| {
                    *as_spelt.entry(path.to_owned()).or_insert(self.positions.get(&word(path)).copied())
                });
                match position {
                    Some(position) => cells[position] = value,
                    None if self.is_plain && value != "null" => unknown = Some(quoted(path)),
                    None => {}
                }
            })?;
            if let Some(key) = unknown {
                let problem =
                    format!("has the key {key}, which the first rows lack; give it to the first row too");
                return Err(BillError::Row { place: Place::Line(number), problem });
            }
            each(Line { number, cells })?;
        }
        Ok(())
    }
}

fn too_large(line: u64) -> BillError {
    let problem =
        format!("has more than {} MiB or {MOST_KEYS} keys, which is the limit", limits::ROW_BYTES >> 20);
    BillError::Row { place: Place::Line(line), problem }
}

/// Calls `each` with the path of every field of a line, and its value as it is written.
fn each_field<'a>(number: u64, line: &'a [u8], each: &mut dyn FnMut(&str, &'a str)) -> Result<(), BillError> {
    let mut json = serde_json::Deserializer::from_slice(line);
    let read =
        json.deserialize_map(Object { path: &mut String::new(), depth: 1, each }).and_then(|()| json.end());
    read.map_err(|error| {
        let problem = format!(
            "is not one whole JSON object (see its column {}); JSON lines has a row on each",
            error.column()
        );
        BillError::Row { place: Place::Line(number), problem }
    })
}

struct Object<'a, 'o> {
    path: &'o mut String,
    depth: usize,
    each: &'o mut dyn FnMut(&str, &'a str),
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Object<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { path, depth, each } = self;
        let start = path.len();
        while let Some((Key(key), value)) = map.next_entry::<Key<'a>, &'a RawValue>()? {
            path.truncate(start);
            path.push_str(&key);
            if value.get().starts_with('{') && depth < MOST_DEPTH && !layouts::holds_tags(path) {
                path.push('.');
                value
                    .deserialize_map(Object { path, depth: depth + 1, each })
                    .map_err(serde::de::Error::custom)?;
            } else {
                each(path, value.get());
            }
        }
        Ok(())
    }
}

impl Row for Line<'_> {
    fn cell(&self, position: usize) -> Cell<'_> {
        let written = self.cells[position];
        match written.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(text) if text.contains('\\') => {
                serde_json::from_str(written).map_or(Cell::Text(text), Cell::Owned)
            }
            text => Cell::Text(text.unwrap_or(written)),
        }
    }

    fn place(&self) -> Place {
        Place::Line(self.number)
    }
}
