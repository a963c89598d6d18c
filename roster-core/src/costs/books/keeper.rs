//! Changing the books, all or nothing.

use super::draft::Draft;
use super::index::{Index, RULES};
use super::intake::valid_name;
use super::port::Books;
use super::scrub;
use crate::costs::charge::Month;
use crate::costs::error::CostError;
use crate::costs::rules::Rules;
use crate::{Reader, StoreError, Time, Timeline};

/// How often a change is made anew when another process commits first.
const ATTEMPTS: usize = 8;

/// Changes the books. Each change is planned on the books and the roster as they then are, and is logged.
#[derive(Clone, Copy)]
pub struct Bookkeeper<'a> {
    books: &'a dyn Books,
    roster: &'a dyn Reader,
    pub(super) now: Time,
    is_dry_run: bool,
}

impl<'a> Bookkeeper<'a> {
    /// One whose changes are logged at `now`.
    pub fn new(books: &'a dyn Books, roster: &'a dyn Reader, now: Time) -> Self {
        Self { books, roster, now, is_dry_run: false }
    }

    /// If `is_dry_run`, one that checks and reports as ever, and writes nothing.
    #[must_use]
    pub fn dry_run(self, is_dry_run: bool) -> Self {
        Self { is_dry_run, ..self }
    }

    /// The books as they are.
    pub async fn index(self) -> Result<Index, CostError> {
        Ok(Index::read(self.books).await?)
    }

    /// Removes a bill.
    ///
    /// # Errors
    ///
    /// If there is none, or its month is closed.
    pub async fn remove_bill(self, name: &str, month: Month) -> Result<(), CostError> {
        let name = valid_name(name)?;
        self.change(&format!("remove the bill {name} for {month}"), async |draft| {
            if !draft.index.bills_of(month).any(|currencies| currencies[0].name == name) {
                return Err(CostError::NoSuchBill { name: name.clone(), month });
            }
            if draft.index.is_closed(month) {
                return Err(CostError::Closed(month));
            }
            draft.index.bills.retain(|bill| (bill.month, &bill.name) != (month, &name));
            Ok(())
        })
        .await
    }

    /// Replaces the rules. Closed months keep their own.
    pub async fn load_rules(self, rules: &Rules) -> Result<(), CostError> {
        self.change("load rules", async |draft| {
            draft.index.settings.insert(RULES.to_owned(), rules.to_stored());
            scrub::note_owner_fields(&mut draft.index, rules);
            Ok(())
        })
        .await
    }

    /// Takes the labels and names of forgotten people off the stored bills, the rules and the closed months.
    ///
    /// Call it after each [`Edit::Forget`](crate::Edit::Forget). If that was missed, the next change does it.
    pub async fn forget(self) -> Result<(), CostError> {
        let has_books = self
            .change("forget", async |draft| {
                Ok(!draft.index.bills.is_empty() || draft.index.settings.contains_key(RULES))
            })
            .await?;
        if has_books && !self.is_dry_run {
            self.books.purge().await?;
        }
        Ok(())
    }

    pub(super) async fn change<T>(
        self,
        action: &str,
        plan: impl AsyncFn(&mut Draft<'_>) -> Result<T, CostError>,
    ) -> Result<T, CostError> {
        for _ in 1..ATTEMPTS {
            match self.attempt(action, &plan).await {
                Err(CostError::Changed) => {}
                outcome => return outcome,
            }
        }
        self.attempt(action, &plan).await
    }

    async fn attempt<T>(
        self,
        action: &str,
        plan: &impl AsyncFn(&mut Draft<'_>) -> Result<T, CostError>,
    ) -> Result<T, CostError> {
        // In this order, whoever is forgotten after the timeline was read also takes the revision first.
        let before = self.index().await?;
        let timeline = Timeline::load(self.roster, self.now).await?;
        let (books, is_dry_run) = (self.books, self.is_dry_run);
        let mut draft =
            Draft { books, timeline: &timeline, index: before.clone(), is_dry_run, written: Vec::new() };

        let planned = async {
            scrub::catch_up(&mut draft).await?;
            let outcome = plan(&mut draft).await?;
            scrub::catch_up(&mut draft).await.map(|()| outcome)
        };
        let outcome = match planned.await {
            Ok(outcome) if is_dry_run => return Ok(outcome),
            Ok(outcome) => outcome,
            Err(error) => return Err(self.abandon(&draft, error).await),
        };
        if draft.index != before {
            draft.index.revision += 1;
            match books.commit(&before, &draft.index, action, self.now).await {
                Err(StoreError::Conflict(_)) => return Err(self.abandon(&draft, CostError::Changed).await),
                // After any other failure the commit may have happened all the same, so its volumes stay.
                committed => committed?,
            }
        }
        self.sweep(&draft.index).await?;
        Ok(outcome)
    }

    /// Frees the room that a failed change took. If that fails too, the next commit does it.
    async fn abandon(self, draft: &Draft<'_>, error: CostError) -> CostError {
        for &volume in &draft.written {
            self.books.discard(volume).await.ok();
        }
        error
    }

    /// Discards old versions, and what killed imports left. A volume for a later revision is another process's.
    async fn sweep(self, index: &Index) -> Result<(), StoreError> {
        let kept = index.volumes();
        for volume in self.books.volumes().await? {
            if volume.revision <= index.revision && !kept.contains(&volume) {
                self.books.discard(volume).await?;
            }
        }
        Ok(())
    }
}
