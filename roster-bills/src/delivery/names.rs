//! What the names of files and folders tell.

use roster_core::costs::Month;

use crate::cells::{months, strip_prefix};

/// What the clouds, and people, keep beside their bills. Any other file is read, so that no cost is passed over.
const OTHER_ENDINGS: [&str; 12] = [
    "manifest.json",
    ".md",
    ".pdf",
    ".html",
    ".png",
    ".sql",
    ".toml",
    ".yml",
    ".yaml",
    ".crc",
    "thumbs.db",
    "desktop.ini",
];
const OTHER_STARTS: [&str; 7] = [
    ".",
    "~$",
    "_success",
    "readme",
    "cost_and_usage_data_status",
    "aws-programmatic-access-test",
    "__macosx",
];

pub(crate) fn may_be_a_bill(key: &str) -> bool {
    let name = file_name(key).to_lowercase();
    !OTHER_ENDINGS.iter().any(|end| name.ends_with(end))
        && !OTHER_STARTS.iter().any(|start| name.starts_with(start))
}

pub(super) fn is_manifest(key: &str) -> bool {
    key.to_lowercase().ends_with("manifest.json")
}

pub(super) fn file_name(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// The folders above a file, the nearest first.
pub(super) fn folders(key: &str) -> impl Iterator<Item = &str> {
    key.rmatch_indices('/').map(|(end, _)| &key[..end])
}

/// The nearest folder above a file in which a cloud keeps one invoice's month: `20260301-20260401` or
/// `BILLING_PERIOD=2026-03`.
pub(super) fn month_folder(key: &str) -> Option<(&str, Month)> {
    let month = |name: &str| match (strip_prefix(name, "BILLING_PERIOD="), name.split_once('-')) {
        (Some(month), _) => months::read(month),
        (_, Some((first, last))) if is_digits(first, 8) && is_digits(last, 8) && first.ends_with("01") => {
            let (first, last) = (months::read(&first[..6])?, last);
            let ends =
                [first.last_day(), first.next().first_day()].map(|day| day.format("%Y%m%d").to_string());
            ends.iter().any(|end| end == last).then_some(first)
        }
        _ => None,
    };
    folders(key).find_map(|folder| Some((folder, month(file_name(folder))?)))
}

/// For a file of Alibaba's, such as `1234_BillingItemDetail_20260301`, its key as far as the month, and whether
/// it is of one day.
pub(super) fn alibaba_month(key: &str) -> Option<(&str, bool)> {
    let name = file_name(key);
    let mut parts = name.split(['_', '.']);
    let (account, kind, date) = (parts.next()?, parts.next()?, parts.next()?);
    let fits = is_digits(account, account.len()) && (is_digits(date, 6) || is_digits(date, 8));
    fits.then(|| (&key[..key.len() - name.len() + account.len() + kind.len() + 2 + 6], date.len() == 8))
}

fn is_digits(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_digit())
}
