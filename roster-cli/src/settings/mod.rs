//! From flags and environment variables to configured adapters.

mod access;
mod arguments;
mod database;
mod directories;
mod env;
mod hr;
mod http;
mod lark;
mod logging;
mod notices;

pub(crate) use access::{Provider, access};
pub(crate) use arguments::refuse_stray_urls;
pub(crate) use database::Database;
pub(crate) use directories::{dingtalk, google, okta, wecom};
pub(crate) use hr::{active_directory, bamboohr, entra, exclusions, github, workday};
pub(crate) use lark::lark;
pub(crate) use logging::start_logging;
pub(crate) use notices::{Style, recipients};
