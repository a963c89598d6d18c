//! Adding, replacing and removing bills.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;
use roster_core::costs::{
    Bookkeeper, Books, ClosedCost, CostError, Doubt, Index, Intake, Outcome, Question, Replaced, Scope,
    Volume,
};
use roster_core::memory::{MemoryBooks, MemoryStore};
use roster_core::{StoreError, Time};

use super::office::{Office, daily, deliver};

const MARCH: &str = "2026-03";

fn so_far(days: u32, resources: std::ops::Range<u32>) -> String {
    resources.map(|n| daily(3, 1..=days, &format!("1.{n} owner=cy resource=r{n}"))).collect()
}

fn doubt<T: std::fmt::Debug>(outcome: Result<T, CostError>) -> Doubt {
    match outcome {
        Err(CostError::Refused { doubt, .. }) => doubt,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_later_issue_replaces_its_own_bill_and_an_equal_one_changes_nothing() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add("02-10 7 owner=di; 03-01 1 owner=cy; 03-01 5 owner=fay bill=azure").await;
    let outcome = async |rows| office.try_add(rows, None, false).await.unwrap()[0].outcome;
    assert_eq!(outcome("03-01 1 owner=cy; 03-02 2 owner=di").await, Outcome::Replaced);
    let index = office.keeper().index().await.unwrap();
    assert_eq!(outcome("03-02 2 owner=di; 03-01 1 owner=cy").await, Outcome::Unchanged);

    assert_eq!(office.keeper().index().await.unwrap(), index);
    assert_eq!(
        office.sums("2026-01..2026-12", "team").await,
        "Eng/Query 7, Sales 5, Eng/Query 2, Eng/Storage 1"
    );
    assert_eq!(office.books.volumes().await.unwrap().len(), 3);

    office.keeper().remove_bill("AZURE", MARCH.parse().unwrap()).await.unwrap();
    assert_eq!(
        (office.sums(MARCH, "provider").await.as_str(), office.books.volumes().await.unwrap().len()),
        (" 3", 2)
    );
}

#[tokio::test]
async fn the_guard_refuses_an_old_issue_a_part_and_a_repeat_and_then_stores_nothing() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add(&(so_far(20, 0..5) + "03-01..03-31 1 kind=tax")).await;
    let add = async |rows: String, name| office.try_add(&(rows + "02-01 1"), name, false).await;

    assert!(matches!(doubt(add(so_far(19, 0..5), None).await), Doubt::EndsEarlier { .. }));
    assert_eq!(doubt(add(so_far(20, 0..3), None).await), Doubt::Lacks { percent: 45 });
    assert_eq!(doubt(add(so_far(25, 0..5), Some("copy")).await), Doubt::Repeats("aws".into()));
    assert_eq!(office.keeper().index().await.unwrap().bills.len(), 1);

    add(so_far(20, 1..5), None).await.unwrap();
    office.try_add(&so_far(20, 5..9), Some("other"), false).await.unwrap();
    office.try_add(&so_far(1, 0..1), None, true).await.unwrap();
    assert_eq!(office.sums(MARCH, "team").await, "Eng/Storage 133");
}

#[tokio::test]
async fn a_delivery_is_read_again_only_if_it_or_a_bill_that_it_is_part_of_has_changed() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    let mut first = Intake::default();
    for (rows, fingerprint) in
        [("03-01 1 account=1", "a"), ("01-01 4; 02-01 8", "c"), ("03-01 2 account=2", "b")]
    {
        deliver(&mut first, rows, Some(fingerprint)).unwrap();
    }
    office.keeper().add_bills(first).await.unwrap();
    assert_eq!(office.sums(MARCH, "account").await, "2 2, 1 1");

    let (mut next, index) = (Intake::default(), office.keeper().index().await.unwrap());
    let wanted = |intake: &Intake, index: &Index| {
        ["a", "b", "c", "d"].map(|each| intake.wants(each, index, Replaced::Skip))
    };
    assert_eq!(wanted(&next, &index), [false, false, false, true]);
    assert_eq!(wanted(&Intake::new(Some("named"), false).unwrap(), &index), [true; 4]);
    deliver(&mut next, "03-02 3 account=1", Some("d")).unwrap();
    assert_eq!(wanted(&next, &index)[1..3], [true, false]);
    office.keeper().add_bills(next).await.unwrap_err();

    let mut by_hand = Intake::default();
    deliver(&mut by_hand, "02-01 9", Some("d")).unwrap();
    office.keeper().add_bills(by_hand).await.unwrap();
    let index = office.keeper().index().await.unwrap();
    assert_eq!(
        [Replaced::Skip, Replaced::Read].map(|replaced| Intake::default().wants("c", &index, replaced)),
        [false, true]
    );

    office.keeper().remove_bill("aws", "2026-01".parse().unwrap()).await.unwrap();
    assert!(Intake::default().wants("c", &office.keeper().index().await.unwrap(), Replaced::Skip));
}

#[tokio::test]
async fn a_bill_needs_a_name_that_can_be_stored() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    assert!(matches!(office.try_add("03-01 1 bill=", None, false).await, Err(CostError::Unnamed)));
    for name in [" ", "a\nb", &"x".repeat(129)] {
        assert!(matches!(office.try_add("03-01 1", Some(name), false).await, Err(CostError::InvalidName(_))));
    }
}

#[tokio::test]
async fn a_question_whose_bill_was_replaced_meanwhile_is_told_to_ask_again() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office.add("02-01 5; 03-01 1").await;
    let stale = office.costs().await;
    assert!(stale.refreshed(stale.timeline()).await.unwrap().is_none());
    office.add("03-01 2").await;

    let total = async |costs: &roster_core::costs::Costs| {
        costs
            .report(None, &Question::default(), &Scope::Everything)
            .await
            .map(|report| report.totals[0].amount.to_string())
    };
    assert!(matches!(total(&stale).await, Err(CostError::Changed)));
    let fresh = stale.refreshed(stale.timeline()).await.unwrap().unwrap();
    assert_eq!(total(&fresh).await.unwrap(), "2");
    office.add("03-01 3").await;
    assert_eq!(total(&fresh.refreshed(fresh.timeline()).await.unwrap().unwrap()).await.unwrap(), "3");

    let volume = office.keeper().index().await.unwrap().bills[1].volume;
    office.books.write(volume, b"damaged", &[]).await.unwrap();
    assert!(matches!(total(&office.costs().await).await, Err(CostError::Unreadable("bill"))));
}

/// Books of which one write fails, as on a full disk, or never returns, as in a kill.
struct Failing {
    books: Arc<MemoryBooks>,
    writes_left: AtomicUsize,
    is_killed: bool,
}

impl Failing {
    async fn step(&self) -> Result<(), StoreError> {
        match self.writes_left.fetch_sub(1, Ordering::Relaxed) {
            0 if self.is_killed => std::future::pending().await,
            0 => Err(StoreError::Busy),
            _ => Ok(()),
        }
    }
}

#[async_trait]
impl Books for Failing {
    async fn index(&self) -> Result<Index, StoreError> {
        self.books.index().await
    }

    async fn settings(&self) -> Result<std::collections::BTreeMap<String, String>, StoreError> {
        self.books.settings().await
    }

    async fn read(&self, volume: Volume) -> Result<Vec<u8>, StoreError> {
        self.books.read(volume).await
    }

    async fn write(&self, volume: Volume, bytes: &[u8], costs: &[ClosedCost]) -> Result<(), StoreError> {
        self.books.write(volume, &bytes[..9], costs).await?;
        self.step().await?;
        self.books.write(volume, bytes, costs).await
    }

    async fn commit(&self, before: &Index, after: &Index, action: &str, at: Time) -> Result<(), StoreError> {
        self.step().await?;
        self.books.commit(before, after, action, at).await?;
        self.step().await
    }

    async fn volumes(&self) -> Result<Vec<Volume>, StoreError> {
        self.books.volumes().await
    }

    async fn discard(&self, volume: Volume) -> Result<(), StoreError> {
        self.step().await?;
        self.books.discard(volume).await
    }

    async fn purge(&self) -> Result<(), StoreError> {
        self.books.purge().await
    }
}

#[tokio::test]
async fn a_failure_or_a_kill_at_any_step_leaves_the_old_bills_or_the_new_and_no_waste_for_long() {
    for (writes, is_killed) in (0..6).flat_map(|writes| [(writes, false), (writes, true)]) {
        let store = MemoryStore::new();
        let office = Office::new(&store).await;
        office.add("02-01 1; 03-01 1").await;
        let mut intake = Intake::default();
        deliver(&mut intake, "02-01 2; 03-01 2", None).unwrap();
        let books = Failing { books: office.books.clone(), writes_left: writes.into(), is_killed };
        tokio::select! {
            biased;
            added = Bookkeeper::new(&books, &store, office.org.now).add_bills(intake) => assert!(added.is_err()),
            () = async {} => assert!(is_killed),
        }
        assert_eq!(
            office.sums("2026-02..2026-03", "team").await,
            if writes < 3 { "- 1, - 1" } else { "- 2, - 2" }
        );
        office.add("04-01 1").await;
        assert_eq!(office.books.volumes().await.unwrap().len(), 3);
    }
}
