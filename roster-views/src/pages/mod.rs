//! The pages about cost.
//!
//! They hold no rule. Each asks [`Costs`](roster_core::costs::Costs) some questions in the visitor's scope, and
//! draws the answers. A figure links to the question whose total it is, so a closer look never changes it.

mod address;
mod breakdown;
mod charts;
mod facet;
mod focus;
mod heading;
mod paging;
mod rendered;
mod views;
mod words;

pub use self::address::View;
pub use self::focus::Visitor;
pub use self::rendered::{Rendered, Unanswered};
pub use self::views::render;
