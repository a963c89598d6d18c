//! Whole syncs, and the alerts about them.

use std::time::Duration;

use roster_core::Outcome::{Applied, Refused};
use roster_core::Reader;

use crate::world::{HOUR, World, pass};

const BROKEN: &str =
    "Roster sync did not complete (world, 2026-05-01)\nthe fetch failed: the listing is down";
const MENDED: &str = "Roster sync works again (world, 2026-05-01)";

fn alerts(world: &World) -> Vec<String> {
    world.state().messages.iter().map(|message| message.text.clone()).collect()
}

#[tokio::test(start_paused = true)]
async fn it_syncs_at_the_start_and_then_on_the_interval_however_long_a_fetch_takes() {
    let world = World::new();
    world.state().fetch_takes = Duration::from_secs(600);
    world.polled(pass(3 * HOUR + 10)).await;
    assert_eq!((world.outcomes().await, alerts(&world)), (vec![Applied; 4], vec![]));
}

#[tokio::test(start_paused = true)]
async fn stopping_in_mid_sync_writes_nothing() {
    let world = World::new();
    world.state().fetch_takes = Duration::from_secs(600);
    world.polled(pass(10)).await;
    pass(HOUR).await;
    assert_eq!((world.outcomes().await, world.state().fetches), (vec![], 1));
}

#[tokio::test(start_paused = true)]
async fn a_database_that_is_down_at_the_start_is_tried_again_soon() {
    let world = World::new();
    world.state().database_is_down = true;
    let story = async {
        world.state().database_is_down = false;
        pass(5).await;
    };
    world.polled(story).await;
    assert_eq!(world.outcomes().await, [Applied]);
}

#[tokio::test(start_paused = true)]
async fn each_outage_is_told_once_and_tried_ever_less_often() {
    let world = World::new();
    let story = async {
        for is_down in [true, false, true, false] {
            world.state().listing_is_down = is_down;
            pass(3 * HOUR).await;
        }
    };
    world.polled(story).await;
    assert_eq!(alerts(&world), [BROKEN, MENDED, BROKEN, MENDED]);
    assert!((20..40).contains(&world.state().fetches));
}

#[tokio::test(start_paused = true)]
async fn an_alert_that_could_not_be_sent_goes_out_with_the_next_attempt() {
    let world = World::new();
    world.state().listing_is_down = true;
    world.state().chat_is_down = true;
    let story = async {
        world.state().chat_is_down = false;
        pass(60).await;
    };
    world.polled(story).await;
    assert_eq!(alerts(&world), [BROKEN]);
}

#[tokio::test(start_paused = true)]
async fn small_losses_add_up_to_one_refusal_that_force_ends() {
    let world = World::new();
    let story = async {
        for remaining in [93, 86, 86] {
            world.state().people.truncate(remaining);
            pass(HOUR).await;
        }
        world.sync_elsewhere(true).await;
        pass(HOUR).await;
    };
    world.polled(story).await;

    let mut outcomes = world.outcomes().await;
    assert!((10..20).contains(&outcomes.len()), "a refusal is tried again after a pause that doubles");
    outcomes.dedup();
    assert_eq!(outcomes, [Applied, Refused, Applied]);
    let [refusal, mended] = &alerts(&world)[..] else { panic!("{:?}", alerts(&world)) };
    assert!(refusal.contains("14 of") && mended == MENDED, "{refusal}");
    assert_eq!(
        world.store.roster().await.unwrap().active_employees().count(),
        100,
        "the grace period applies"
    );
}
