//! Sums a bill's charges by team, person, manager or attribute. `roster-bills` reads them from files.
//!
//! ```
//! use roster_core::costs::{AsOf, By, Costs};
//! use roster_core::memory::{MemorySource, MemoryStore};
//! use roster_core::{PersonRecord, Status, SyncOptions, Timeline};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut ada = PersonRecord::new("ada", "Ada Okafor", Status::Active);
//! ada.email = Some("ada@example.com".into());
//! let (source, store) = (MemorySource::new(vec![ada], vec![]), MemoryStore::new());
//! roster_core::sync(&source, &store, &SyncOptions::default(), chrono::Utc::now).await?;
//!
//! let timeline = Timeline::load(&store, chrono::Utc::now()).await?;
//! let mut costs = Costs::new(&timeline, By::Person, AsOf::ChargeDate);
//! costs.add(["ada"], None, "USD", "0.1".parse()?);
//! costs.add(["ci-bot", "ada@example.com"], None, "USD", "0.2".parse()?);
//!
//! let row = &costs.report().rows[0];
//! assert_eq!((row.key.as_deref(), row.amount), (Some("Ada Okafor"), "0.3".parse()?));
//! # Ok(())
//! # }
//! ```

mod access;
mod charge;
mod labels;
mod payer;
mod repeats;
mod report;
mod unowned;

use std::cmp::Reverse;

use foldhash::HashMap;

pub use self::access::{Finance, InvalidFinance, Staff};
pub use self::charge::{
    Amount, Charge, Field, Fields, InvalidAmount, InvalidPeriod, Item, Kind, Month, Months, Period,
    UnknownField,
};
pub use self::labels::Labels;
use self::payer::Payer;
pub use self::payer::{AsOf, By};
pub use self::repeats::{Mark, Sample};
pub use self::report::{CostReport, CostRow, Total, UnownedLabel};
use self::unowned::Unowned;
use crate::{Time, Timeline};

/// Running sums, whose memory does not grow with the number of charges.
#[derive(Debug)]
pub struct Costs<'t> {
    timeline: &'t Timeline,
    by: By,
    as_of: AsOf,
    labels: Labels<'t>,
    /// In the order of their currencies.
    accounts: Vec<Account<'t>>,
}

/// The sums in one currency.
#[derive(Debug, Default)]
struct Account<'t> {
    currency: String,
    sums: HashMap<(Option<Month>, Payer<'t>), Amount>,
    unowned: Unowned,
}

impl<'t> Costs<'t> {
    /// Starts with no charge.
    pub fn new(timeline: &'t Timeline, by: By, as_of: AsOf) -> Self {
        Self { timeline, by, as_of, labels: Labels::new(timeline), accounts: Vec::new() }
    }

    /// Adds a charge or a credit, for the first of its `labels` that has an owner at its time.
    ///
    /// A charge without a time is resolved as of today, and is in no month. `currency` may be empty.
    pub fn add<'l>(
        &mut self,
        labels: impl IntoIterator<Item = &'l str>,
        at: Option<Time>,
        currency: &str,
        amount: Amount,
    ) {
        let (label, answer) = self.labels.resolve(labels, at);
        let payer = match self.as_of {
            AsOf::ChargeDate => Payer::of(answer, &self.by, self.timeline, at),
            AsOf::Today => {
                Payer::of(payer::moved_to_today(answer, self.timeline), &self.by, self.timeline, None)
            }
        };
        let account = self.account(currency);
        *account.sums.entry((at.map(|time| Month::of(time.date_naive())), payer)).or_default() += amount;
        if payer == Payer::Unowned {
            account.unowned.add(label, amount);
        }
    }

    fn account(&mut self, currency: &str) -> &mut Account<'t> {
        let found = self.accounts.binary_search_by(|account| account.currency.as_str().cmp(currency));
        let at = found.unwrap_or_else(|at| {
            self.accounts.insert(at, Account { currency: currency.to_owned(), ..Account::default() });
            at
        });
        &mut self.accounts[at]
    }

    /// The sums so far. Groups are named as at the end of each month, or as today with [`AsOf::Today`].
    pub fn report(&self) -> CostReport {
        let mut report = CostReport { unowned_is_complete: true, ..CostReport::default() };
        for account in &self.accounts {
            let rows = self.rows(account);
            report.totals.push(Total {
                currency: account.currency(),
                amount: rows.iter().map(|row| row.amount).sum(),
                owned: rows.iter().filter(|row| row.key.is_some()).map(|row| row.amount).sum(),
            });
            report.rows.extend(rows);
            report.unowned.extend(account.unowned_labels());
            report.unowned_is_complete &= account.unowned.is_complete();
        }
        report
    }

    fn rows(&self, account: &Account<'_>) -> Vec<CostRow> {
        let row = |(&(month, payer), &amount): (&(Option<Month>, Payer<'_>), &Amount)| {
            let named_at = month
                .filter(|_| self.as_of == AsOf::ChargeDate)
                .and_then(|month| Some(month.last_day().and_hms_opt(23, 59, 59)?.and_utc()));
            let key = payer.name(self.timeline, named_at);
            CostRow { month, currency: account.currency(), id: payer.id(), key, amount }
        };
        let mut rows: Vec<_> = account.sums.iter().map(row).collect();
        let rank = |row: &CostRow| (row.month, row.key.is_none(), Reverse(row.amount));
        rows.sort_unstable_by(|a, b| (rank(a), &a.key, a.id).cmp(&(rank(b), &b.key, b.id)));
        rows
    }
}

impl Account<'_> {
    fn currency(&self) -> Option<String> {
        (!self.currency.is_empty()).then(|| self.currency.clone())
    }

    fn unowned_labels(&self) -> impl Iterator<Item = UnownedLabel> {
        let mut labels: Vec<_> = self.unowned.amounts().collect();
        labels.sort_unstable_by_key(|&(label, amount)| (Reverse(amount), label));
        labels.into_iter().map(|(label, amount)| UnownedLabel {
            label: label.to_owned(),
            currency: self.currency(),
            amount,
        })
    }
}
