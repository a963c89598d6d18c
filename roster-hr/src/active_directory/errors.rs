//! LDAP's failures, in roster's terms.

use ldap3::{LdapError, LdapResult};
use roster_core::{BoxError, SourceError};
use roster_http::{Verdict, quote};
use secrecy::ExposeSecret;

use super::ActiveDirectorySettings;

/// A listing that failed. A wrong password is final, since repeating it locks the account.
pub(super) type Failure = roster_http::Failure<SourceError>;

/// Whether a later page failed because the server no longer knows the cookie or the connection that it is for.
///
/// Windows drops cookies when its pool is full and answers 12. Other servers answer 1, 2 or 53.
pub(super) fn has_lost_its_place(error: &LdapError) -> bool {
    match error {
        LdapError::LdapResult { result } => matches!(result.rc, 1 | 2 | 12 | 53),
        error => !matches!(error, LdapError::Timeout { .. }),
    }
}

/// Explains why `action`, such as "sign in", failed.
pub(super) fn failure(action: &str, error: &LdapError, settings: &ActiveDirectorySettings) -> Failure {
    let message = |cause: &str| BoxError::from(format!("could not {action} at Active Directory: {cause}"));
    let cause = match error {
        LdapError::LdapResult { result } => return refusal(result, settings, message),
        LdapError::Timeout { .. } => {
            format!("no answer came within {:?}; check the address, or allow more time", settings.timeout)
        }
        LdapError::Io { source } if source.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()) => {
            format!(
                "TLS failed ({source}); give the CA that signed the server's certificate, and a host that it names"
            )
        }
        LdapError::Io { source } => format!("{source}; check the address and the network"),
        LdapError::DNSName { .. } => {
            "a certificate cannot name this host; use the server's DNS name".to_owned()
        }
        _ => {
            "the connection broke; check that the URL's scheme suits its port, or try again later".to_owned()
        }
    };
    Verdict::Final.on(SourceError::Unavailable(message(&cause)))
}

pub(super) fn malformed() -> Failure {
    let problem = "Active Directory sent a malformed reply; check that the address is a domain controller's";
    Verdict::Final.on(SourceError::Invalid(problem.into()))
}

fn refusal(
    result: &LdapResult,
    settings: &ActiveDirectorySettings,
    message: impl Fn(&str) -> BoxError,
) -> Failure {
    use SourceError::{Denied, Invalid, Unavailable};
    let (variant, name, advice): (fn(BoxError) -> SourceError, _, _) = match result.rc {
        1 => (Denied, "operations error", "check that the user may sign in"),
        3 => (Unavailable, "time limit exceeded", "try a smaller page size or a simpler filter"),
        4 | 11 => (Invalid, "limit exceeded", "the list was cut short, so try a smaller page size"),
        8 | 13 => (Denied, "TLS required", "use ldaps:// or StartTLS"),
        10 => (Invalid, "referral", "the base is in another domain, which needs a source of its own"),
        12 => (
            Invalid,
            "paging refused",
            "check that the address is that of one domain controller, with room in its cookie pool",
        ),
        32 | 34 => (Invalid, "no such base", "check the search bases"),
        49 => (
            Denied,
            "invalid credentials",
            "check the user and the password, and that the account is not locked",
        ),
        50 => (Denied, "insufficient access", "let the user list and read the accounts"),
        51 | 52 => (Unavailable, "busy or unavailable", "try again later, or another domain controller"),
        _ => (Invalid, "refused", "see the domain controller's log"),
    };
    let text = quote(&result.text, &[settings.password.expose_secret()]);
    let text = if text.is_empty() { text } else { format!(": {text}") };
    let error = variant(message(&format!("result {} ({name}{text}); {advice}", result.rc)));
    if matches!(result.rc, 51 | 52) { Verdict::Passing(None).on(error) } else { Verdict::Final.on(error) }
}
