//! Cost, from charges to closed months.

mod access;
mod allocating;
mod amounts;
mod budgets;
mod closing;
mod explaining;
mod office;
mod rules;
mod storing;
