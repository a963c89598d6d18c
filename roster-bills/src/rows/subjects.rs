//! What a row is for: its fields, its tags and its bill.

use std::borrow::Cow;

use roster_core::costs::{Field, Fields, Item, Kind, Mark};

use super::cache::Cache;
use super::condition::Condition;
use super::tags::{Keys, Tags};
use crate::batch::Subject;
use crate::cells::{Row, add_text};
use crate::header::{Column, Header};
use crate::layouts::{Layout, Names, PROVIDERS};
use crate::{BillError, Settings, Wanted};

/// The columns that tell it. A bill has many rows for each resource, so equal cells are read only once.
pub(super) struct Subjects {
    layout: &'static Layout,
    wanted: Wanted,
    is_compared: bool,
    provider: Vec<Column>,
    payer: Vec<Column>,
    account: Vec<Column>,
    account_name: Vec<Column>,
    service: Vec<Column>,
    region: Vec<Column>,
    resource: Vec<Column>,
    kinds: Vec<(Condition, Kind)>,
    /// The positions of all the above.
    positions: Vec<usize>,
    tags: Tags,
    /// The tags that are read, and those of them that are kept.
    read_keys: Keys,
    kept_keys: Keys,
}

impl Subjects {
    /// Takes the columns for what is wanted and for the `labels`, or all if the file `is_compared` with others.
    pub(super) fn find(
        header: &mut Header<'_>,
        layout: &'static Layout,
        settings: &Settings,
        labels: &[Field],
        is_compared: bool,
    ) -> Result<Self, BillError> {
        let wanted = settings.wanted.clone();
        let kept_keys = match &wanted {
            Wanted::All => Keys::All,
            Wanted::Only(fields) => Keys::of(fields.iter().chain(labels).chain(&settings.owner_tags())),
        };
        let read_keys = if is_compared { Keys::All } else { kept_keys.clone() };
        let tags = Tags::find(header, layout, &settings.owners, &read_keys)?;

        let is_read = |field: Field| is_compared || wanted.has(&field);
        let mut kinds = Vec::new();
        for &(test, kind) in layout.kinds.iter().filter(|_| is_read(Field::Kind)) {
            kinds.extend(Condition::find(header, test)?.map(|condition| (condition, kind)));
        }
        let mut positions: Vec<_> = kinds.iter().map(|(condition, _)| condition.column.position).collect();
        positions.dedup();
        let mut find = |names: Names, is_read: bool| {
            let columns = header.all_known(if is_read { names } else { &[] })?;
            positions.extend(columns.iter().map(|column| column.position));
            Ok::<_, BillError>(columns)
        };
        Ok(Self {
            provider: find(layout.provider, is_read(Field::Provider))?,
            payer: find(layout.payer, wanted == Wanted::All)?,
            account: find(layout.account, is_read(Field::Account))?,
            account_name: find(layout.account_name, wanted.has(&Field::Account))?,
            service: find(layout.service, is_read(Field::Service))?,
            region: find(layout.region, is_read(Field::Region))?,
            resource: find(layout.resource, is_read(Field::Resource))?,
            layout,
            wanted,
            is_compared,
            kinds,
            positions,
            tags,
            read_keys,
            kept_keys,
        })
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// The subject's place in the cache.
    #[inline]
    pub(super) fn read(&self, row: &impl Row, currency: &str, cache: &mut Cache) -> Result<u32, BillError> {
        let key = &mut cache.key;
        key.clear();
        add_text(key, currency);
        self.positions.iter().for_each(|&position| row.cell(position).add_to(key));
        self.tags.add_to(key, row, &self.read_keys)?;
        cache.get_or_read(|| self.read_anew(row, currency))
    }

    #[inline(never)]
    fn read_anew(&self, row: &impl Row, currency: &str) -> Result<Subject, BillError> {
        let text = |columns| first_filled(columns, row);
        let provider = self.provider_called(&text(&self.provider));
        let [account, account_name, service, region, resource] =
            [&self.account, &self.account_name, &self.service, &self.region, &self.resource].map(|c| text(c));
        let kind = self.kinds.iter().find(|(condition, _)| condition.holds(row)).map(|&(_, kind)| kind);
        let fields = Fields {
            provider: &provider,
            account: &account,
            account_name: &account_name,
            service: &service,
            region: &region,
            resource: &resource,
            kind: kind.unwrap_or_default(),
        };
        let tags = self.tags.read(row, &self.read_keys)?;
        let tags = || tags.iter().map(|(key, value)| (key, value));

        let mut item = Item::new(fields, tags());
        let mark = if self.is_compared { Mark::of(&item) } else { Mark::default() };
        if self.is_compared && self.wanted != Wanted::All {
            item = Item::new(self.wanted_of(fields), tags().filter(|(key, _)| self.kept_keys.has(key)));
        }
        let bill = self.bill_name(&provider, &text(&self.payer)).into();
        Ok(Subject { item, bill, currency: currency.to_ascii_uppercase().into(), mark })
    }

    fn provider_called(&self, name: &str) -> String {
        let name = name.to_lowercase();
        match PROVIDERS.iter().find(|(start, _)| name.starts_with(start)) {
            Some((_, provider)) => (*provider).to_owned(),
            None if name.is_empty() => self.layout.cloud.to_owned(),
            None => name,
        }
    }

    fn bill_name(&self, provider: &str, payer: &str) -> String {
        // In FOCUS, Azure gives the payer as a path that ends in its id.
        match (provider, payer.rsplit('/').next().unwrap_or_default()) {
            _ if self.wanted != Wanted::All || self.layout.is_plain() => String::new(),
            ("", "") => "focus".to_owned(),
            (only, "") | ("", only) => only.to_owned(),
            (provider, payer) => format!("{provider}-{payer}"),
        }
    }

    /// Fewer distinct items take the caller less memory.
    fn wanted_of<'a>(&self, fields: Fields<'a>) -> Fields<'a> {
        let keep = |field: Field, value: &'a str| if self.wanted.has(&field) { value } else { "" };
        Fields {
            account: keep(Field::Account, fields.account),
            service: keep(Field::Service, fields.service),
            region: keep(Field::Region, fields.region),
            resource: keep(Field::Resource, fields.resource),
            ..fields
        }
    }
}

fn first_filled<'r>(columns: &[Column], row: &'r impl Row) -> Cow<'r, str> {
    columns.iter().map(|column| column.text(row)).find(|text| !text.is_empty()).unwrap_or_default()
}
