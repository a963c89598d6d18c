//! Writing each row with its answer, as CSV or as a line of JSON.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, StdoutLock, Write};

use roster_core::{Answer, Time, Timeline};
use roster_views::Resolved;
use serde::Serialize;

use super::cells::{ALWAYS, Extra, describe};
use crate::output;

const BUFFER_BYTES: usize = 1 << 16;
/// How many answers' cells are kept, so that they are not made again for each row.
const MOST_REMEMBERED: usize = 50_000;

pub(super) struct Writer<'t> {
    timeline: &'t Timeline,
    extras: Vec<Extra<'t>>,
    format: Format,
}

enum Format {
    Csv(Box<Csv>),
    Json(BufWriter<StdoutLock<'static>>),
}

struct Csv {
    out: csv::Writer<StdoutLock<'static>>,
    header: Vec<String>,
    columns: Vec<Column>,
    described: HashMap<(Answer, Option<Time>), Vec<String>>,
}

/// Where a column of the output comes from, with its position there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Input(usize),
    Added(usize),
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    resolved: Resolved<'a>,
    #[serde(flatten)]
    extras: BTreeMap<&'a str, Option<String>>,
}

impl<'t> Writer<'t> {
    pub(super) fn json(timeline: &'t Timeline, extras: Vec<Extra<'t>>) -> Self {
        Self {
            timeline,
            extras,
            format: Format::Json(BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())),
        }
    }

    /// A column that an earlier `resolve` added keeps its place, and is filled afresh even if it is not asked for.
    pub(super) fn csv(timeline: &'t Timeline, mut extras: Vec<Extra<'t>>, input: Vec<String>) -> Self {
        let heads = |name: &str, header: &str| header.trim().strip_prefix("roster_") == Some(name);
        extras.extend(
            Extra::all(timeline).filter(|extra| input.iter().any(|header| heads(extra.name(), header))),
        );
        let names: Vec<_> = ALWAYS.into_iter().chain(extras.iter().map(|extra| extra.name())).collect();

        let (mut header, mut columns) = (Vec::new(), Vec::new());
        let added = names.iter().map(|name| format!("roster_{name}"));
        for (at, cell) in input.into_iter().chain(added).enumerate() {
            let column =
                names.iter().position(|name| heads(name, &cell)).map_or(Column::Input(at), Column::Added);
            if !columns.contains(&column) {
                header.push(cell);
                columns.push(column);
            }
        }
        let out = csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(io::stdout().lock());
        let format = Format::Csv(Box::new(Csv { out, header, columns, described: HashMap::new() }));
        Self { timeline, extras, format }
    }

    pub(super) fn start(&mut self) -> io::Result<()> {
        match &mut self.format {
            Format::Csv(csv) => csv.out.write_record(&csv.header).map_err(io_error),
            Format::Json(_) => Ok(()),
        }
    }

    pub(super) fn write(
        &mut self,
        cells: &[String],
        label: &str,
        answer: Answer,
        at: Option<Time>,
    ) -> io::Result<()> {
        let Self { timeline, extras, format } = self;
        match format {
            Format::Csv(csv) => {
                if csv.described.len() == MOST_REMEMBERED {
                    csv.described.clear();
                }
                let added = csv
                    .described
                    .entry((answer, at))
                    .or_insert_with(|| describe(timeline, extras, answer, at));
                let record = csv.columns.iter().map(|&column| match column {
                    Column::Input(position) => &cells[position],
                    Column::Added(position) => &added[position],
                });
                csv.out.write_record(record).map_err(io_error)
            }
            Format::Json(out) => {
                let value = |extra: &Extra<'_>| extra.value(timeline, answer.employee?, at);
                let extras = extras.iter().map(|extra| (extra.name(), value(extra))).collect();
                let line = JsonLine { resolved: Resolved::new(timeline, label, answer, at), extras };
                out.write_all(output::json_line(&line)?.as_bytes())
            }
        }
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        match &mut self.format {
            Format::Csv(csv) => csv.out.flush(),
            Format::Json(out) => out.flush(),
        }
    }
}

/// The crate's own conversion hides the kind of an I/O error, and with it a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
