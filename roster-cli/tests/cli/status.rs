//! What `status` tells a monitor.

use crate::product::Product;

#[test]
fn an_old_roster_is_called_stale_even_if_no_age_is_given() {
    let roster = Product::synced();
    assert_eq!(roster.json(&["status"])["stale"], false);
    roster.db.let_pass(116 * 24);
    let status = roster.json(&["status"]);
    assert_eq!((&status["stale"], &status["max_age_seconds"]), (&true.into(), &172_800.into()));
    assert_eq!(roster.json(&["status", "--max-age", "120d"])["stale"], false);
}
