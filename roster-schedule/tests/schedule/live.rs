//! Patches, and what calls for a whole fetch instead.

use std::time::Duration;

use roster_core::Outcome::{Applied, Refused};
use roster_core::{Hint, Reader, SourceError, Status};

use crate::world::{HOUR, World, pass};

/// Runs `story` in a live world, and gives how many whole fetches followed the first.
async fn further_fetches(story: impl AsyncFnOnce(&World)) -> usize {
    let world = World::new();
    world.live(story(&world)).await;
    world.state().fetches - 1
}

#[tokio::test(start_paused = true)]
async fn events_close_together_are_one_read_and_one_run() {
    let fetches = further_fetches(async |world| {
        world.rename(1, "One");
        world.rename(2, "Two");
        [1, 2, 1].into_iter().for_each(|number| world.mention(number));
        pass(1).await;
        assert_eq!([world.name_of(1).await, world.name_of(2).await], ["One", "Two"]);
        assert_eq!(world.state().rereads, [2]);

        world.rename(3, "Three");
        world.mention(3);
        pass(60).await;
        assert_eq!([world.name_of(1).await, world.name_of(3).await], ["One", "Three"]);
        assert_eq!(world.outcomes().await, [Applied; 3]);
    });
    assert_eq!(fetches.await, 0);
}

#[tokio::test(start_paused = true)]
async fn a_patch_that_changes_nothing_writes_nothing_and_a_trailing_read_is_made_up_for() {
    let fetches = further_fetches(async |world| {
        let before = world.store.roster().await.unwrap();
        world.mention(1);
        pass(5).await;
        assert_eq!((world.store.roster().await.unwrap(), world.outcomes().await), (before, vec![Applied]));

        world.rename(1, "Late");
        pass(60).await;
        assert_eq!(world.name_of(1).await, "Late");
        assert_eq!(world.state().rereads, [1, 1]);
    });
    assert_eq!(fetches.await, 0);
}

#[tokio::test(start_paused = true)]
async fn a_reconnection_a_change_of_range_a_burst_and_an_unread_record_each_cost_one_whole_fetch() {
    let causes: [fn(&World); 4] = [
        |world| world.announce(Hint::Connected),
        |world| world.announce(Hint::Everything),
        |world| (0..2000).for_each(|number| world.mention(number)),
        |world| {
            world.state().people.pop();
            world.mention(99);
        },
    ];
    for cause in causes {
        let fetches = further_fetches(async |world| {
            world.announce(Hint::Disconnected(SourceError::Unavailable("hung up".into())));
            pass(1).await;
            world.rename(1, "Unannounced");
            cause(world);
            pass(1).await;
            assert_eq!(world.name_of(1).await, "Unannounced");
            pass(60).await;
            assert!(world.state().rereads.iter().all(|&ids| ids <= 500));
        });
        assert_eq!(fetches.await, 1);
    }
}

#[tokio::test(start_paused = true)]
async fn an_event_during_a_whole_fetch_is_read_after_it() {
    let fetches = further_fetches(async |world| {
        world.state().fetch_takes = Duration::from_secs(60);
        pass(HOUR + 30).await;
        world.rename(1, "Meanwhile");
        world.mention(1);
        pass(31).await;
        assert_eq!(world.name_of(1).await, "Meanwhile");
    });
    assert_eq!(fetches.await, 1);
}

#[tokio::test(start_paused = true)]
async fn a_patch_keeps_whoever_a_recheck_found() {
    let fetches = further_fetches(async |world| {
        let elusive = world.state().people.pop();
        world.state().elusive = elusive;
        pass(HOUR).await;
        world.rename(1, "One");
        world.mention(1);
        pass(1).await;
        let people = world.store.people(None).await.unwrap();
        assert!(people.iter().all(|person| person.status == Status::Active));
        assert_eq!(world.name_of(1).await, "One");
    });
    assert_eq!(fetches.await, 1);
}

#[tokio::test(start_paused = true)]
async fn another_process_is_never_undone_and_never_leaves_a_change_out() {
    for (second_name, mentioned) in [("Theirs", 2), ("Name", 1)] {
        let fetches = further_fetches(async |world| {
            world.rename(1, "Theirs");
            world.sync_elsewhere(false).await;
            world.rename(1, second_name);
            world.mention(mentioned);
            pass(1).await;
            assert_eq!(world.name_of(1).await, second_name);
        });
        assert_eq!(fetches.await, 2, "theirs, and one in place of the patch");
    }
}

#[tokio::test(start_paused = true)]
async fn a_whole_fetch_that_is_overtaken_is_made_again() {
    let fetches = further_fetches(async |world| {
        world.state().fetch_takes = Duration::from_secs(60);
        world.announce(Hint::Everything);
        pass(30).await;
        world.sync_elsewhere(false).await;
        pass(600).await;
    });
    assert_eq!(fetches.await, 3);
}

#[tokio::test(start_paused = true)]
async fn patches_stop_when_the_last_whole_fetch_is_two_intervals_old() {
    further_fetches(async |world| {
        world.state().listing_is_down = true;
        for (wait, name) in [(2 * HOUR - 60, "In time"), (120, "Too late")] {
            pass(wait).await;
            world.rename(1, name);
            world.mention(1);
            pass(1).await;
            assert_eq!(world.name_of(1).await, "In time");
        }
        assert_eq!(world.state().messages.len(), 1, "a patch is no recovery");
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn the_guard_judges_patches_and_a_refusal_is_not_hammered() {
    let fetches = further_fetches(async |world| {
        for number in 0..50 {
            world.state().people[number].status = Status::Terminated;
            world.mention(number);
        }
        pass(1).await;
        assert_eq!(world.outcomes().await, [Applied, Refused, Refused]);
        for _ in 0..600 {
            world.mention(70);
            pass(1).await;
        }
        assert!(world.outcomes().await[1..].iter().all(|outcome| *outcome == Refused));
        assert_eq!(world.state().messages.len(), 1);
    });
    assert!(fetches.await < 10);
}
