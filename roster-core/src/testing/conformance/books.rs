//! The promises of [`Books`].

use crate::costs::{Books, Budget, ClosedCost, ClosedSheet, Index, StoredBill, Volume};
use crate::{GroupId, StoreError, Time};

/// Every list keeps its exact values, and a later commit can change or empty each.
pub async fn an_index_comes_back_as_it_was_committed(books: &dyn Books) {
    assert_eq!(read(books).await, Index::default());
    let full = full_index();
    books.commit(&Index::default(), &full, "fill", noon()).await.expect("a commit");
    assert_eq!(read(books).await, full);
    assert_eq!(books.settings().await.expect("the settings"), full.settings);

    let fewer = Index { revision: 2, bills: full.bills[1..].to_vec(), budgets: Vec::new(), ..full.clone() };
    books.commit(&full, &fewer, "thin out", noon()).await.expect("a commit");
    assert_eq!(read(books).await, fewer);

    let empty = Index { revision: 3, ..Index::default() };
    books.commit(&fewer, &empty, "empty", noon()).await.expect("a commit");
    assert_eq!(read(books).await, empty);
}

/// Of two changes that were planned on one index, the second is a conflict and writes nothing.
pub async fn a_revision_is_committed_once(books: &dyn Books) {
    let (empty, first) = (Index::default(), full_index());
    books.commit(&empty, &first, "first", noon()).await.expect("a commit");
    let second = Index { revision: 1, bills: first.bills[..1].to_vec(), ..Index::default() };
    assert!(matches!(books.commit(&empty, &second, "second", noon()).await, Err(StoreError::Conflict(_))));
    assert_eq!(read(books).await, first);
}

/// It may be larger than a statement or a transaction should be, and leaves its neighbours alone.
pub async fn a_volume_comes_back_whole_until_it_is_discarded(books: &dyn Books) {
    let [large, small, later] =
        [(1, i64::MAX), (1, 0), (2, 0)].map(|(revision, number)| Volume { revision, number });
    let bytes: Vec<_> = (0..=250_u8).cycle().take(9 << 20).collect();
    let cost = ClosedCost {
        service: Some("'; -- 服务".into()),
        amount: value("-0.000000000001"),
        ..ClosedCost::default()
    };
    books.write(large, &bytes, &[cost, ClosedCost::default()]).await.expect("a write");
    for volume in [small, later] {
        books.write(volume, b"\0\xff", &[]).await.expect("a write");
    }
    assert!(books.read(large).await.expect("a read") == bytes);
    assert_eq!(volumes(books).await, [small, large, later]);

    for _ in 0..2 {
        books.discard(large).await.expect("a discarded volume");
    }
    books.purge().await.expect("a purge");
    assert_eq!(volumes(books).await, [small, later]);
    assert!(books.read(large).await.expect("a read").is_empty());
    assert_eq!(books.read(small).await.expect("a read"), b"\0\xff");
}

fn full_index() -> Index {
    let volume = |number| Volume { revision: 1, number };
    let bill = |name: &str, currency: &str, number, last_day| StoredBill {
        month: value("2026-03"),
        name: name.into(),
        currency: currency.into(),
        amount: value("-199999999999999999999.00000000000000000000000000000000000001"),
        rows: 1 << 40,
        last_day,
        volume: volume(number),
        digest: "0f".repeat(32),
        issued_in: 1,
        sources: "a:1 ".repeat(20_000),
    };
    let sheet = |adjusts, number| ClosedSheet {
        month: value("2026-02"),
        adjusts,
        volume: volume(number),
        closed_in: 1,
        closed_at: noon(),
    };
    let budget = |period| Budget {
        team: GroupId(7),
        period: value(period),
        currency: "EUR".into(),
        amount: value("0.1"),
    };
    Index {
        revision: 1,
        bills: vec![
            bill("aws-1", "", 1, None),
            bill("aws-1", "USD", 1, None),
            bill("许可证 🔑", "CNY", 2, Some(value("2026-03-31"))),
        ],
        sheets: vec![sheet(None, 3), sheet(Some(value("2026-01")), 4)],
        budgets: ["2026-01", "2026-Q1", "2026"].map(budget).into(),
        settings: [("blank", String::new()), ("rules", "规则 ".repeat(200_000))]
            .map(|(name, text)| (name.into(), text))
            .into(),
    }
}

async fn read(books: &dyn Books) -> Index {
    Index::read(books).await.expect("an index")
}

async fn volumes(books: &dyn Books) -> Vec<Volume> {
    let mut volumes = books.volumes().await.expect("the volumes");
    volumes.sort();
    volumes
}

fn value<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().expect("a valid value")
}

fn noon() -> Time {
    value("2026-04-02T12:00:00Z")
}
