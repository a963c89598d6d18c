//! The members, and from them to records.

use std::collections::HashSet;

use roster_core::{Finding, FindingKind, JoinKey, PersonRecord, Request, SourceError, Status, email_address};
use serde::Deserialize;
use serde_json::Value;

use super::graphql::PAGE;
use super::identities::{self, Identity};
use super::{GITHUB, GitHubSource};
use crate::remote::json::{Cells, not_a_list};
use crate::remote::{Row, require};

#[derive(Deserialize)]
pub(super) struct Member {
    #[serde(rename = "databaseId")]
    pub(super) id: u64,
    #[serde(rename = "organizationVerifiedDomainEmails")]
    verified: Option<Vec<String>>,
    /// The login, the name and any attributes.
    #[serde(flatten)]
    profile: Cells,
}

impl GitHubSource {
    /// Lists the members, and once more if there are fewer than GitHub counts.
    pub(super) async fn members(&self, request: &Request) -> Result<Vec<Member>, SourceError> {
        let query = query(request)?;
        for _ in 0..2 {
            let list = self
                .list::<Member>(&query, ("org", &self.settings.organisation), |data| self.members_in(data));
            let mut list = list.await?.ok_or_else(|| not_a_list(GITHUB.name, "membersWithRole"))?;
            // A member who is removed and added again meanwhile comes twice.
            let mut ids = HashSet::new();
            list.nodes.retain(|member| ids.insert(member.id));
            if list.nodes.len() >= list.total {
                return Ok(list.nodes);
            }
        }
        Err(SourceError::Unavailable(
            "GitHub twice listed fewer members than it counted; try again later".into(),
        ))
    }

    fn members_in<'a>(&self, data: &'a Value) -> Result<&'a Value, SourceError> {
        let organisation = &data["organization"];
        if organisation.is_object() && organisation["viewerIsAMember"] != true && !self.settings.is_an_app() {
            let problem = "the GitHub token's owner is not a member of the organisation, and would see only its \
                           public members; use an owner's token with read:org";
            return Err(SourceError::Denied(problem.into()));
        }
        Ok(&organisation["membersWithRole"])
    }
}

fn query(request: &Request) -> Result<String, SourceError> {
    let mut fields = "databaseId login name organizationVerifiedDomainEmails(login:$org)".to_owned();
    for (name, field) in &request.attributes {
        require(
            field.starts_with(char::is_alphabetic) && field.bytes().all(|byte| byte.is_ascii_alphanumeric()),
            &format!(
                "the attribute {name} must name a field of a GitHub user, such as company, and not {field:?}"
            ),
        )?;
        fields = format!("{fields} {field}");
    }
    let organisation = ["viewerIsAMember membersWithRole", PAGE, " nodes{", &fields, "}}"].concat();
    Ok(["query($org:String!,$after:String){organization(login:$org){", &organisation, "}}"].concat())
}

impl Member {
    /// The public e-mail and the name play no part in finding the person, since anybody can type anything there.
    pub(super) fn into_row(self, identities: &[Identity], request: &Request) -> Row {
        let login = self.profile.text("login");
        let mut row =
            Row::new(Some(self.id.to_string()), self.profile.text("name").or_else(|| login.clone()));
        let mut known = HashSet::new();
        let mut addresses = identities::names(identities)
            .chain(self.verified.iter().flatten())
            .filter_map(|name| email_address(name))
            .filter(|address| known.insert(JoinKey::new(address).into_owned()));

        row.keep_attributes(request, |field| self.profile.text(field));
        let record = &mut row.record;
        record.status = Status::Active;
        record.email = addresses.next();
        record.other_emails = addresses.collect();
        record.other_names.extend(login.clone());
        if record.email.is_none() {
            let login = login.as_deref().unwrap_or_default();
            let problem =
                format!("is the member @{login}, for whom GitHub has no company address to link by");
            row.report(FindingKind::MissingAddress, &problem);
        }
        row.record.github = login;
        row
    }
}

/// GitHub withholds addresses without an error, so this is the only sign.
pub(super) fn nobody_has_an_address(members: &[PersonRecord]) -> Option<Finding> {
    let message = "GitHub gave no address for any member. It shows them only to an owner of an organisation that has \
                   single sign-on, or a verified domain on Enterprise Cloud.";
    (!members.is_empty() && members.iter().all(|member| member.email.is_none()))
        .then(|| Finding::new(FindingKind::WithheldField, Vec::new(), message))
}
