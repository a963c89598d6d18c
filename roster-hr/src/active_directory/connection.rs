//! Connecting and signing in.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ldap3::{Ldap, LdapConnAsync, LdapConnSettings, LdapResult};
use roster_core::{BoxError, SourceError};
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use secrecy::ExposeSecret;
use tokio::task::JoinSet;

use super::ActiveDirectorySettings;
use super::errors::{Failure, failure};

/// A signed-in connection, which closes when it is dropped.
pub(super) struct Connection {
    pub(super) ldap: Ldap,
    _driver: JoinSet<ldap3::result::Result<()>>,
}

impl Connection {
    /// Says goodbye. Everything has been read by now, so it does not matter whether the server hears it.
    pub(super) async fn close(mut self, timeout: Duration) {
        let _ = self.ldap.with_timeout(timeout).unbind().await;
    }
}

pub(super) async fn open(
    settings: &ActiveDirectorySettings,
    tls: Option<Arc<ClientConfig>>,
) -> Result<Connection, Failure> {
    let mut options = LdapConnSettings::new().set_conn_timeout(settings.timeout);
    if let Some(tls) = tls {
        options = options.set_config(tls).set_starttls(true);
    }
    let (socket, mut ldap) = LdapConnAsync::from_url_with_settings(options, &settings.url)
        .await
        .map_err(|error| failure("connect", &error, settings))?;
    let mut driver = JoinSet::new();
    driver.spawn(socket.drive());

    ldap.with_timeout(settings.timeout)
        .simple_bind(&settings.user, settings.password.expose_secret())
        .await
        .and_then(LdapResult::success)
        .map_err(|error| failure("sign in", &error, settings))?;
    Ok(Connection { ldap, _driver: driver })
}

/// Trusts the authorities in `ca_file`, or else the system's.
pub(super) fn tls_config(ca_file: Option<&Path>) -> Result<Arc<ClientConfig>, SourceError> {
    let roots = match ca_file {
        Some(path) => read_roots(path).map_err(|error| {
            SourceError::Settings(format!("the CA file {} cannot be used: {error}", path.display()).into())
        })?,
        None => {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
            roots
        }
    };
    // The provider is named, since rustls cannot choose in a program that links two.
    let config = ClientConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()))
        .with_safe_default_protocol_versions()
        .map_err(|error| SourceError::Settings(error.into()))?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()))
}

fn read_roots(path: &Path) -> Result<RootCertStore, BoxError> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_file_iter(path)? {
        roots.add(certificate?)?;
    }
    if roots.is_empty() {
        return Err("it holds no certificate in PEM form".into());
    }
    Ok(roots)
}
