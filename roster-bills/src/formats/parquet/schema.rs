//! A nested schema as a table's columns. A field of a struct is a column such as `project.id`.

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use crate::layouts;

pub(super) struct Column {
    pub(super) name: String,
    pub(super) shape: Shape,
    /// The indexes of the leaves that its cells are made from.
    pub(super) leaves: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Plain,
    /// A map, or a list of records: their keys, and then their values.
    Pairs,
    /// A list of records, whose amounts are added.
    Amounts,
    /// A struct with a field for each tag.
    Fields,
}

pub(super) fn columns(schema: &SchemaDescriptor) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for leaf in 0..schema.num_columns() {
        let (descriptor, root) = (schema.column(leaf), schema.get_column_root(leaf));
        let path = descriptor.path().parts();
        let is_struct = root.is_group() && !is_list(root) && !layouts::holds_tags(root.name());
        let depth = if is_struct { 2.min(path.len()) } else { 1 };
        let name = path[..depth].join(".");
        let is_plain = path.len() == depth && descriptor.max_rep_level() == 0;
        match columns.last_mut() {
            Some(column) if column.name == name && !is_plain => column.leaves.push(leaf),
            _ => {
                let shape = if is_plain { Shape::Plain } else { Shape::Fields };
                columns.push(Column { name, shape, leaves: vec![leaf] });
            }
        }
    }
    columns.iter_mut().for_each(|column| narrow_down(column, schema));
    columns
}

fn is_list(field: &Type) -> bool {
    let info = field.get_basic_info();
    info.converted_type() != ConvertedType::NONE
        || info.has_repetition() && info.repetition() == Repetition::REPEATED
}

/// Keeps only the leaves of a list that a bill needs.
fn narrow_down(column: &mut Column, schema: &SchemaDescriptor) {
    let repeated = |name: &str| {
        column.leaves.iter().copied().find(|&leaf| {
            let leaf = schema.column(leaf);
            leaf.max_rep_level() > 0 && leaf.name().eq_ignore_ascii_case(name)
        })
    };
    match (repeated("key"), repeated("value"), repeated("amount")) {
        (Some(key), Some(value), _) => (column.shape, column.leaves) = (Shape::Pairs, vec![key, value]),
        (.., Some(amount)) => (column.shape, column.leaves) = (Shape::Amounts, vec![amount]),
        _ => {}
    }
}
