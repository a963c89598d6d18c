//! Roster's sources for exported files, BambooHR, Entra ID, Workday and Active Directory.

#[cfg(feature = "file")]
pub mod file;
