//! From charges, the timeline and rules to lines.

mod adjust;
mod allocate;
mod relocate;
mod route;
mod split;

pub use self::allocate::Allocation;
