//! Who may ask `serve`.

use anyhow::{Result, ensure};
use roster_core::IdentityProvider;
use roster_lark::LarkSignIn;
use roster_oidc::OidcProvider;
use roster_server::{Access, SignIn};

use super::{env, http, lark};
use crate::failure::Usage;

const OIDC: [&str; 3] = ["ROSTER_OIDC_ISSUER", "ROSTER_OIDC_CLIENT_ID", "ROSTER_OIDC_CLIENT_SECRET"];
const FINANCE: &str = "ROSTER_SERVE_FINANCE";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Provider {
    /// OpenID Connect, with ROSTER_OIDC_ISSUER, _CLIENT_ID and _CLIENT_SECRET
    Oidc,
    /// Lark's own, with the app that syncs
    Lark,
}

pub(crate) fn access(provider: Option<Provider>) -> Result<Access> {
    let token = env::optional::<String>("ROSTER_SERVE_TOKEN")?;
    let mut access = token.as_deref().map_or_else(Access::loopback, Access::token);
    if let Some(costs_token) = env::optional::<String>("ROSTER_SERVE_COSTS_TOKEN")? {
        ensure!(
            Some(&costs_token) != token.as_ref(),
            Usage("ROSTER_SERVE_COSTS_TOKEN must differ from ROSTER_SERVE_TOKEN, which sees no cost".into())
        );
        access = access.with_costs_token(&costs_token);
    }

    // Half a set-up must not leave the server open behind a proxy on this machine.
    let is_set = |name: &&str| matches!(env::optional::<String>(name), Ok(Some(_)) | Err(_));
    match provider.or(OIDC.iter().any(is_set).then_some(Provider::Oidc)) {
        Some(provider) => Ok(access.with_sign_in(sign_in(provider)?)),
        None => match [FINANCE, "ROSTER_SERVE_URL"].into_iter().find(is_set) {
            Some(name) => {
                Err(Usage(format!("{name} needs sign-in; set {}, or give --sign-in lark", OIDC[0])).into())
            }
            None => Ok(access),
        },
    }
}

fn sign_in(provider: Provider) -> Result<SignIn> {
    let unusable =
        |name: &str, error: &dyn std::fmt::Display| Usage(format!("{name} cannot be used: {error}"));
    let (provider, secret): (Box<dyn IdentityProvider>, String) = match provider {
        Provider::Oidc => {
            let [issuer, id, secret] = env::all(OIDC)?;
            let provider = OidcProvider::new(&issuer, &id, &secret, http::client()?);
            (Box::new(provider.map_err(|error| unusable(OIDC[0], &error))?), secret)
        }
        Provider::Lark => {
            let provider = LarkSignIn::new(lark::settings()?, http::client()?);
            (
                Box::new(provider.map_err(|error| Usage(error.to_string()))?),
                env::required("ROSTER_LARK_APP_SECRET")?,
            )
        }
    };
    let finance = env::list(FINANCE)?.iter().map(|each| each.parse()).collect::<Result<_, _>>();
    let sign_in = SignIn::new(provider, &env::required::<String>("ROSTER_SERVE_URL")?, &secret);
    Ok(sign_in
        .map_err(|error| unusable("ROSTER_SERVE_URL", &error))?
        .with_finance(finance.map_err(|error| unusable(FINANCE, &error))?))
}
