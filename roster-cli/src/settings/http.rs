//! The HTTP client that every adapter is given.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use reqwest::{Certificate, Client, NoProxy, Proxy, redirect};

use super::env;
use crate::failure::Usage;

pub(super) fn client() -> Result<Client> {
    // A redirect could carry a secret to another host.
    let mut builder = Client::builder().user_agent(concat!("roster/", env!("CARGO_PKG_VERSION")));
    builder = builder.redirect(redirect::Policy::none()).no_proxy();

    // Plain HTTP is for loopback alone, so only TLS may go through a proxy.
    if let Some(proxy) = env::unless_given(env::optional::<String>("HTTPS_PROXY")?, "https_proxy")? {
        let proxy = Proxy::https(proxy).map_err(|_| Usage("HTTPS_PROXY is not a URL".into()))?;
        builder = builder.proxy(proxy.no_proxy(NoProxy::from_env()));
    }
    if let Some(path) = env::optional::<PathBuf>("ROSTER_CA_FILE")? {
        let unusable =
            || Usage(format!("ROSTER_CA_FILE names {}, which gives no PEM certificate", path.display()));
        let certificates = Certificate::from_pem_bundle(&std::fs::read(&path).with_context(unusable)?);
        let certificates = certificates.with_context(unusable)?;
        ensure!(!certificates.is_empty(), unusable());
        builder = builder.tls_certs_merge(certificates);
    }
    builder.build().context("could not set up HTTPS")
}
