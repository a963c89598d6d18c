//! Charts in SVG. Places across are percentages and places down are pixels, so a chart fills any width and
//! its text keeps its size.

mod axis;
mod burn;
mod stacks;
mod waterfall;

pub(super) use self::burn::Burn;
pub(super) use self::stacks::Stacks;
pub(super) use self::waterfall::Waterfall;
