//! The paged search.

use ldap3::controls::{Control, ControlType, MakeCritical, PagedResults};
use ldap3::{Ldap, LdapError, LdapResult, ResultEntry, Scope};
use roster_http::{Headway, Verdict};
use tokio::time::timeout;

use super::ActiveDirectorySettings;
use super::entry::{Entry, cookie};
use super::errors::{Failure, failure, has_lost_its_place, malformed};

/// Far more than any page that was asked for, so that only a server that ignores paging meets it.
const MAX_PAGE_ENTRIES: usize = 100_000;

/// Everything below all bases.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) entries: Vec<Entry>,
    /// Referrals are counted and never followed, which would send the password to another server.
    pub(super) referrals: usize,
}

pub(super) async fn list(
    ldap: &mut Ldap,
    settings: &ActiveDirectorySettings,
    attributes: &[String],
) -> Result<Listing, Failure> {
    let mut listing = Listing::default();
    for base in &settings.bases {
        let mut headway = Headway::default();
        let mut cookie = Vec::new();
        loop {
            let is_first = cookie.is_empty();
            let (items, result) = timeout(settings.timeout, page(ldap, base, cookie, settings, attributes))
                .await
                .unwrap_or_else(|elapsed| Err(elapsed.into()))
                .map_err(|error| {
                    let failure = failure(&format!("search {base}"), &error, settings);
                    if !is_first && has_lost_its_place(&error) {
                        Verdict::Passing(None).on(failure.error)
                    } else {
                        failure
                    }
                })?
                .ok_or_else(malformed)?;

            let (referrals, entries): (Vec<_>, Vec<_>) = items.into_iter().partition(ResultEntry::is_ref);
            let entries: Option<Vec<_>> = entries.into_iter().map(|entry| Entry::read(entry.0)).collect();
            let entries = entries.ok_or_else(malformed)?;
            let names = entries.iter().map(|entry| entry.dn.clone());
            headway.page(names).map_err(|error| Verdict::Final.on(error.at("Active Directory")))?;
            listing.entries.extend(entries);
            listing.referrals += referrals.len();

            cookie = next_cookie(&result, is_first).ok_or_else(malformed)?;
            if cookie.is_empty() {
                break;
            }
        }
    }
    Ok(listing)
}

/// Reads one page, or gives up on one without end. Any result but success is an error, whatever came before it.
async fn page(
    ldap: &mut Ldap,
    base: &str,
    cookie: Vec<u8>,
    settings: &ActiveDirectorySettings,
    attributes: &[String],
) -> Result<Option<(Vec<ResultEntry>, LdapResult)>, LdapError> {
    let paging = PagedResults { size: settings.page_size.into(), cookie }.critical();
    let mut stream = ldap
        .with_controls(paging)
        .streaming_search(base, Scope::Subtree, &settings.filter, attributes)
        .await?;
    let mut items = Vec::new();
    while let Some(item) = stream.next().await? {
        if items.len() == MAX_PAGE_ENTRIES {
            return Ok(None);
        }
        items.push(item);
    }
    Ok(Some((items, stream.finish().await.success()?)))
}

/// The cookie for the next page, which is empty after the last.
///
/// A server may answer in one go without the control, but once it has begun paging it has to say when it ends.
fn next_cookie(result: &LdapResult, is_first: bool) -> Option<Vec<u8>> {
    match result.ctrls.iter().find(|Control(kind, _)| matches!(kind, Some(ControlType::PagedResults))) {
        Some(Control(_, control)) => cookie(control.val.as_deref()?),
        None => is_first.then(Vec::new),
    }
}
