//! From people to the roster: deciding everything that a run will write.

mod admission;
mod attributes;
mod dates;
mod draft;
mod events;
pub(crate) mod forgotten;
mod heirs;
mod keys;
mod links;
mod notice;
mod offers;
mod paths;
mod people;
mod planner;
mod propose;
mod references;
mod reuse;
mod role;
mod rows;
mod settle;
mod succession;
mod take_over;

pub(crate) use self::dates::horizon;
pub(crate) use self::propose::{Edited, Proposal, follow_edit, prepare, propose};
pub(crate) use self::references::find_manager;
pub(crate) use self::role::Role;
pub(crate) use self::succession::{Spares, Succession, former_id};
pub use self::take_over::{Pairing, TakeOver};
