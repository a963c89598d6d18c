//! Questions to the timeline of 10,000 people, 2% of whom have changed in each month of ten years.

use std::sync::LazyLock;

use chrono::TimeDelta;
use divan::{Bencher, black_box};
use roster_core::memory::{MemorySource, MemoryStore};
use roster_core::testing::{Scenario, generated_company};
use roster_core::{SyncOptions, Time, Timeline};

const PEOPLE: usize = 10_000;
const MONTHS: usize = 120;

struct Decade {
    store: MemoryStore,
    source: MemorySource,
    now: Time,
}

/// Of those who change, a quarter get a new address, and all of them another team and manager.
static DECADE: LazyLock<Decade> = LazyLock::new(|| {
    let store = MemoryStore::new();
    let mut org = Scenario::new(&store);
    org.source = generated_company(PEOPLE, 6);
    for month in 0..=MONTHS {
        run(org.sync());
        for change in (month * PEOPLE / 50..).take(if month < MONTHS { PEOPLE / 50 } else { 0 }) {
            let who = 1 + change * 7919 % (PEOPLE - 1);
            let person = &mut org.source.people[who];
            (person.department_id, person.manager_id) =
                (Some(format!("d{}", change % 1000)), Some(format!("p{}", change % who / 6)));
            if change % 4 == 0 {
                person.email = Some(format!("p{who}.{month}@example.com"));
            }
        }
        org.wait_hours(730);
    }
    let (source, now) = (org.source, org.now);
    Decade { store, source, now }
});

static TIMELINE: LazyLock<Timeline> = LazyLock::new(load_timeline);

fn main() {
    divan::main();
}

fn load_timeline() -> Timeline {
    run(Timeline::load(&DECADE.store, DECADE.now)).expect("a timeline")
}

#[divan::bench(sample_count = 10)]
fn load(bencher: Bencher<'_, '_>) {
    LazyLock::force(&DECADE);
    bencher.bench_local(load_timeline);
}

#[divan::bench(sample_count = 20)]
fn whole_roster_five_years_ago(bencher: Bencher<'_, '_>) {
    let (timeline, then) = (&*TIMELINE, DECADE.now - TimeDelta::days(1826));
    bencher.bench_local(|| timeline.at(black_box(then)));
}

/// `#` stands for a person's number.
#[divan::bench(args = ["p#@example.com", "7+p#-gh@users.noreply.github.com", "p#-example-com", "unknown#"], sample_size = 10_000)]
fn dated_lookup(bencher: Bencher<'_, '_>, form: &str) {
    let (timeline, now) = (&*TIMELINE, DECADE.now);
    let question = |n: usize| {
        (form.replace('#', &(n * 7919 % PEOPLE).to_string()), now - TimeDelta::days(n as i64 % 3650))
    };
    let questions: Vec<_> = (0..PEOPLE).map(question).collect();
    let mut next = questions.iter().cycle();
    bencher.bench_local(|| next.next().map(|(label, time)| timeline.resolve(label, Some(*time))));
}

/// To set beside the planner's `nothing_changed`, which has no past.
#[divan::bench(sample_count = 10)]
fn plan_with_nothing_changed(bencher: Bencher<'_, '_>) {
    let (Decade { store, source, now }, options) = (&*DECADE, SyncOptions::default());
    bencher.bench_local(|| run(roster_core::preview(source, store, &options, || *now)).expect("a plan"));
}

fn run<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().expect("a runtime").block_on(future)
}
