//! A case for each promise that [`Store`](crate::Store), [`Reader`](crate::Reader) and
//! [`Books`](crate::costs::Books) make.
//!
//! Each case wants an empty store of its own. [`store_conformance!`](crate::store_conformance) and
//! [`books_conformance!`](crate::books_conformance) make a test of every one.

mod books;
mod ledger;
mod rows;
mod spans;

pub use self::books::*;
pub use self::ledger::*;
pub use self::rows::*;

/// Defines a `#[tokio::test]` for each case in [`conformance`](crate::testing::conformance).
///
/// The expression is awaited for each test, and gives an empty store and anything that has to outlive it.
/// Attributes before it are put on every test.
///
/// ```
/// use roster_core::memory::MemoryStore;
///
/// roster_core::store_conformance!(async { (MemoryStore::new(), ()) });
/// ```
#[macro_export]
macro_rules! store_conformance {
    (@case $attributes:tt $store:expr; $($case:ident)*) => {
        $($crate::store_conformance!(@test $attributes $store; $case);)*
    };
    (@test [$($attribute:meta)*] $store:expr; $case:ident) => {
        #[tokio::test]
        $(#[$attribute])*
        async fn $case() {
            let (store, _keep) = $store.await;
            $crate::testing::conformance::$case(&store).await;
        }
    };
    ($(#[$attribute:meta])* async $store:block) => {
        $crate::store_conformance!(@case [$($attribute)*] async $store;
            every_value_comes_back_as_it_was_written
            a_changed_row_is_overwritten_and_keeps_its_id
            an_unchanged_row_gets_only_a_new_clock
            two_people_swap_keys
            a_newcomer_takes_a_leavers_keys
            a_stale_plan_is_a_conflict
            a_failed_write_leaves_nothing_behind
            sources_keep_their_people_apart
            events_and_history_are_filtered_and_ordered
            runs_are_filtered_and_ordered
            more_rows_than_one_statement_holds_are_written
            every_span_comes_back_as_it_was_written
            an_amended_span_is_overwritten_and_keeps_its_id
            each_extent_gives_its_spans
            each_extent_gives_its_people
            spans_are_numbered_in_order_on_from_the_highest
            a_failed_write_leaves_no_span_behind
            source_ids_can_pass_between_rows
            an_edit_leaves_the_clock_columns_alone
            the_log_is_read_and_redacted_by_id
        );
    };
}

/// Like [`store_conformance!`](crate::store_conformance), for an expression that gives empty [`Books`](crate::costs::Books).
#[macro_export]
macro_rules! books_conformance {
    ($(#[$attribute:meta])* async $books:block) => {
        $crate::store_conformance!(@case [$($attribute)*] async $books;
            an_index_comes_back_as_it_was_committed
            a_revision_is_committed_once
            a_volume_comes_back_whole_until_it_is_discarded
        );
    };
}
