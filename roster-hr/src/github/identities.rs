//! What the company's identity provider has told GitHub about each member.

use std::collections::HashMap;

use roster_core::SourceError;
use serde::Deserialize;
use serde_json::Value;

use super::graphql::PAGE;
use super::{GITHUB, GitHubSource};
use crate::remote::json::not_a_list;

const FIELDS: &str = "user{databaseId login} samlIdentity{nameId emails{value primary}} \
                      scimIdentity{username emails{value primary}}";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Identity {
    /// Nobody, until the identity is claimed.
    user: Option<User>,
    saml_identity: Option<Claims>,
    scim_identity: Option<Claims>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct User {
    database_id: u64,
}

#[derive(Deserialize)]
struct Claims {
    /// It need not be an address.
    #[serde(alias = "nameId")]
    username: Option<String>,
    emails: Option<Vec<Email>>,
}

#[derive(Deserialize)]
struct Email {
    value: Option<String>,
    primary: Option<bool>,
}

/// Everything that may be somebody's address, the likeliest first. SCIM is kept up to date by the provider,
/// while SAML is as old as the last sign-in.
pub(super) fn names(identities: &[Identity]) -> impl Iterator<Item = &String> {
    let scim = identities.iter().flat_map(|identity| &identity.scim_identity);
    let saml = identities.iter().flat_map(|identity| &identity.saml_identity);
    scim.chain(saml).flat_map(|claims| {
        let emails = |primary| {
            let emails = claims.emails.iter().flatten();
            emails
                .filter(move |email| email.primary.unwrap_or_default() == primary)
                .flat_map(|email| &email.value)
        };
        emails(true).chain(&claims.username).chain(emails(false))
    })
}

impl GitHubSource {
    /// The claimed identities, by the numeric id of their user. There are none without single sign-on.
    pub(super) async fn identities(&self) -> Result<HashMap<u64, Vec<Identity>>, SourceError> {
        let mut by_user = HashMap::<_, Vec<_>>::new();
        if !self.settings.read_identities {
            return Ok(by_user);
        }
        let provider = ["{externalIdentities", PAGE, " nodes{", FIELDS, "}}}"].concat();
        let mut list = None;
        if let Some(enterprise) = &self.settings.enterprise {
            let start = "query($slug:String!,$after:String){enterprise(slug:$slug){ownerInfo{";
            let query =
                [start, "samlIdentityProvider", &provider, " oidcProvider", &provider, "}}}"].concat();
            list = self.list::<Identity>(&query, ("slug", enterprise), in_enterprise).await?;
        }
        // An enterprise may leave single sign-on to each of its organisations.
        if list.is_none() {
            let start = "query($org:String!,$after:String){organization(login:$org){";
            let query = [start, "samlIdentityProvider", &provider, "}}"].concat();
            list = self.list(&query, ("org", &self.settings.organisation), in_organisation).await?;
        }
        for identity in list.into_iter().flat_map(|list| list.nodes) {
            if let Some(user) = &identity.user {
                by_user.entry(user.database_id).or_default().push(identity);
            }
        }
        Ok(by_user)
    }
}

fn in_organisation(data: &Value) -> Result<&Value, SourceError> {
    match &data["organization"] {
        Value::Null => Err(not_a_list(GITHUB.name, "organization")),
        organisation => Ok(&organisation["samlIdentityProvider"]["externalIdentities"]),
    }
}

/// An enterprise has at most one of the two providers.
fn in_enterprise(data: &Value) -> Result<&Value, SourceError> {
    let info = &data["enterprise"]["ownerInfo"];
    if info.is_null() {
        let problem = "GitHub does not show the enterprise's identities to this token; check the enterprise's name, \
                       and use an enterprise owner's token with read:enterprise";
        return Err(SourceError::Denied(problem.into()));
    }
    let provider = if info["oidcProvider"].is_null() { "samlIdentityProvider" } else { "oidcProvider" };
    Ok(&info[provider]["externalIdentities"])
}
