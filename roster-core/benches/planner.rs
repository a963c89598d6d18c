//! Everything that a sync does but I/O: cleaning, planning and the guard, with copying in and out.

use divan::Bencher;
use divan::counter::ItemsCount;
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::generated_company;
use roster_core::{SyncOptions, Time};

const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];

/// Reports for each manager: an ordinary tree, one chain, and one team.
const WIDTHS: [usize; 3] = [6, 1, 1_000_000];

fn main() {
    divan::main();
}

#[divan::bench(consts = WIDTHS, args = SIZES, sample_count = 3)]
fn first_import<const WIDTH: usize>(bencher: Bencher<'_, '_>, people: usize) {
    preview(bencher, &generated_company(people, WIDTH), &MemoryStore::new());
}

#[divan::bench(consts = WIDTHS, args = SIZES, sample_count = 3)]
fn nothing_changed<const WIDTH: usize>(bencher: Bencher<'_, '_>, people: usize) {
    let (source, store) = (generated_company(people, WIDTH), MemoryStore::new());
    run(roster_core::sync(&source, &store, &SyncOptions::default(), Time::default)).expect("a first sync");
    preview(bencher, &source, &store);
}

fn preview(bencher: Bencher<'_, '_>, source: &MemorySource, store: &MemoryStore) {
    let options = SyncOptions::default();
    let bencher = bencher.counter(ItemsCount::new(source.people.len()));
    bencher
        .bench_local(|| run(roster_core::preview(source, store, &options, Time::default)).expect("a plan"));
}

fn run<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().expect("a runtime").block_on(future)
}
