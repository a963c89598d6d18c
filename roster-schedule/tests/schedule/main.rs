//! The scheduler, on a paused clock, between a scripted source and a store in memory.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod interval;
mod live;
mod world;
