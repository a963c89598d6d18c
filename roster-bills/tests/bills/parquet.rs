use std::num::NonZeroUsize;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{
    ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, Int32Type, Int64Type, Int96, Int96Type,
};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use roster_bills::{Bill, Settings};

use crate::{assert_refused, charges, part};

type Group<'a> = SerializedRowGroupWriter<'a, Vec<u8>>;

fn file(fields: &str, groups: usize, fill: impl Fn(&mut Group<'_>, usize)) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message bill {{ {fields} }}")).unwrap());
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties)).unwrap();
    for index in 0..groups {
        let mut group = writer.next_row_group().unwrap();
        fill(&mut group, index);
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

/// `levels` are those of definition and of repetition, where the column has them.
fn column<T: DataType>(
    group: &mut Group<'_>,
    values: impl IntoIterator<Item = impl Into<T::T>>,
    levels: &[&[i16]],
) {
    let mut column = group.next_column().unwrap().unwrap();
    let values: Vec<_> = values.into_iter().map(Into::into).collect();
    column.typed::<T>().write_batch(&values, levels.first().copied(), levels.get(1).copied()).unwrap();
    column.close().unwrap();
}

fn read(bytes: &[u8]) -> Result<Vec<String>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut settings = Settings::default();
    settings.threads = NonZeroUsize::new(3);
    charges(Bill::open(&file, &settings), &settings)
}

/// A bill of one row, whose first column is `field` and holds `value`.
fn with<T: DataType>(field: &str, value: impl Into<T::T> + Clone) -> Result<Vec<String>, String> {
    read(&file(
        &format!("required {field}; required int32 Cost; required binary owner (UTF8);"),
        1,
        |group, _| {
            column::<T>(group, [value.clone()], &[]);
            column::<Int32Type>(group, [1], &[]);
            column::<ByteArrayType>(group, ["ada"], &[]);
        },
    ))
}

#[test]
fn an_amount_is_exact_in_every_type() {
    let amounts = [
        with::<FixedLenByteArrayType>(
            "fixed_len_byte_array(16) BilledCost (DECIMAL(38, 12))",
            (-1_100_000_000_000_i128).to_be_bytes().to_vec(),
        ),
        with::<ByteArrayType>("binary BilledCost (DECIMAL(4, 2))", vec![0x92]),
        with::<Int64Type>("int64 BilledCost (DECIMAL(18, 3))", -1100),
        with::<DoubleType>("double BilledCost", -1.1),
        with::<ByteArrayType>("binary BilledCost (UTF8)", "-1.10"),
    ];
    assert_eq!(amounts.map(|charges| part(charges, 0)), ["-1.1"; 5]);
    assert_refused(
        with::<DoubleType>("double BilledCost", f64::NAN),
        "row 1: \"NaN\" in \"BilledCost\" is not a number",
    );
}

#[test]
fn a_time_is_read_from_every_type() {
    const SECONDS: i64 = 1_772_668_799;
    let nanos_of_day = 86_399_000_000_000_u64;
    let times = [
        with::<Int64Type>("int64 Date (TIMESTAMP_MILLIS)", SECONDS * 1000),
        with::<Int64Type>("int64 Date (TIMESTAMP(MICROS, false))", SECONDS * 1_000_000),
        with::<Int64Type>("int64 Date (TIMESTAMP(NANOS, true))", SECONDS * 1_000_000_000),
        with::<Int96Type>(
            "int96 Date",
            Int96::from(vec![nanos_of_day as u32, (nanos_of_day >> 32) as u32, 2_461_104]),
        ),
        with::<Int32Type>("int32 Date (DATE)", 20_516),
        with::<Int32Type>("int32 Date", 20_260_304),
        with::<ByteArrayType>("binary Date (UTF8)", "2026-03-04"),
    ];
    assert_eq!(times.map(|charges| part(charges, 2)), ["2026-03-04"; 7]);
}

#[test]
fn tags_are_read_from_a_map_a_list_and_a_struct() {
    let pairs = "repeated group each { required binary key (UTF8); optional binary value (UTF8); }";
    for kind in ["MAP", "LIST"] {
        // The rows have two tags, null, no tags, a tag without a value, and one tag.
        let bill = file(
            &format!("required int32 Cost; optional group Tags ({kind}) {{ {pairs} }}"),
            1,
            |group, _| {
                let repetitions = &[0, 1, 0, 0, 0, 0];
                column::<Int32Type>(group, 1..=5, &[]);
                column::<ByteArrayType>(
                    group,
                    ["env", "owner", "owner", "user:owner"],
                    &[&[2, 2, 0, 1, 2, 2], repetitions],
                );
                column::<ByteArrayType>(group, ["ada", "bo"], &[&[2, 3, 0, 1, 2, 3], repetitions]);
            },
        );
        assert_eq!(read(&bill).unwrap(), ["1|||ada", "2|||", "3|||", "4|||", "5|||bo"]);
    }
    let bill =
        file("required int32 Cost; required group Tags { required binary owner (UTF8); }", 1, |group, _| {
            column::<Int32Type>(group, [1], &[]);
            column::<ByteArrayType>(group, ["ada"], &[]);
        });
    assert_eq!(read(&bill).unwrap(), ["1|||ada"]);
}

/// Each row's amount is its number, from 1, unless it is among the `bad`.
fn numbered(groups: usize, rows: usize, bad: &[usize]) -> Vec<u8> {
    file("required double Cost; optional binary owner (UTF8);", groups, |group, index| {
        let amounts = (1..=rows).map(|row| index * rows + row);
        column::<DoubleType>(
            group,
            amounts.map(|row| if bad.contains(&row) { f64::NAN } else { row as f64 }),
            &[],
        );
        column::<ByteArrayType>(group, [""; 0], &[&vec![0; rows]]);
    })
}

#[test]
fn row_groups_and_their_errors_come_in_order() {
    assert!(
        read(&numbered(5, 9000, &[])).unwrap().into_iter().eq((1..=45_000).map(|row| format!("{row}|||")))
    );
    assert_refused(read(&numbered(5, 9000, &[17_999, 18_001])), "row 17999: ");
    assert_eq!(read(&numbered(0, 0, &[])), Ok(Vec::new()));
}

#[test]
fn a_damaged_file_is_an_error() {
    let mut bill = numbered(2, 100, &[]);
    assert_refused(read(&bill[..bill.len() - 9]), "its end is missing or damaged");
    bill[4..40].fill(0xff);
    assert_refused(read(&bill), "it cannot be read as Parquet");
}

#[test]
fn a_stream_is_read_too() {
    assert_eq!(crate::read(numbered(2, 1, &[])).unwrap(), ["1|||", "2|||"]);
}

#[test]
fn google_s_nested_columns_are_read() {
    let list = |name: &str, fields: &str| {
        format!(
            "required group {name} (LIST) {{ repeated group list {{ required group element {{ {fields} }} }} }}"
        )
    };
    let labels = list(
        "labels",
        "required binary key (UTF8); required binary value (UTF8); required boolean inherited;",
    );
    let fields = format!(
        "required binary usage_start_time (UTF8); required double cost; {} \
         required group project {{ required binary id (UTF8); {labels} }}",
        list("credits", "required binary name (UTF8); required double amount;")
    );
    let bill = file(&fields, 1, |group, _| {
        let (credits, labels): (&[&[i16]], &[&[i16]]) = (&[&[1, 1, 0], &[0, 1, 0]], &[&[0, 1], &[0, 0]]);
        column::<ByteArrayType>(group, ["2026-03-04 08:00:00 UTC"; 2], &[]);
        column::<DoubleType>(group, [100.0, 8.0], &[]);
        column::<ByteArrayType>(group, ["Discount"; 2], credits);
        column::<DoubleType>(group, [-30.1, -20.2], credits);
        column::<ByteArrayType>(group, ["p1"; 2], &[]);
        column::<ByteArrayType>(group, ["owner"], labels);
        column::<ByteArrayType>(group, ["ada"], labels);
        column::<parquet::data_type::BoolType>(group, [false], labels);
    });
    assert_eq!(crate::read(bill).unwrap(), ["49.7||2026-03-04|", "8||2026-03-04|ada"]);
}
