//! The listings of the directory, and of linked organisations.

use serde_json::{Value, json};

use super::call::Refusal;
use super::{Call, Index, ROOT, Tenant};

type Answer = Result<Value, Refusal>;

/// One call that reads the directory.
pub(super) struct Contact<'a> {
    pub(super) tenant: &'a Tenant,
    pub(super) index: &'a Index,
    pub(super) call: &'a Call,
}

impl Contact<'_> {
    pub(super) fn children(&self) -> Answer {
        let id = self.visible_department()?;
        let all_levels = self.call.param("fetch_child") == Some("true");
        if all_levels && self.tenant.refuses_recursion {
            return Err(Refusal(400, 43010, "too many sub-departments to recurse"));
        }
        let (ids, page) = self.page(self.index.children(id, all_levels), 10, 50)?;
        Ok(with(page, "items", ids.iter().map(|id| self.department(id))))
    }

    pub(super) fn members(&self) -> Answer {
        let (ids, page) = self.page(self.index.members(self.visible_department()?), 10, 50)?;
        Ok(with(page, "items", ids.iter().map(|id| self.person(id))))
    }

    pub(super) fn scopes(&self) -> Answer {
        let mut grants = self.tenant.contact_range.clone().unwrap_or_else(|| {
            let top = self.index.members(ROOT).iter().chain(self.index.children(ROOT, false));
            top.map(String::as_str).chain(self.tenant.user_groups.keys().copied()).collect()
        });
        grants.sort_by_key(|id| (!id.starts_with("on_"), !id.starts_with("od-")));
        let (ids, page) = self.page(&grants, 50, 100)?;
        let having = |prefix: &'static str| ids.iter().filter(move |id| id.starts_with(prefix));
        let page = with(page, "user_ids", having("on_").map(|id| self.reference(id, "user_id_type").into()));
        let page = with(page, "department_ids", having("od-").map(|id| json!(id)));
        let groups = ids.iter().filter(|id| self.tenant.user_groups.contains_key(*id));
        Ok(with(page, "group_ids", groups.map(|id| json!(id))))
    }

    pub(super) fn departments(&self) -> Answer {
        let ids =
            self.batch("department_ids")?.filter(|id| self.tenant.company.departments.contains_key(*id));
        let visible = ids.filter(|id| self.tenant.shows_department(id));
        Ok(with(json!({}), "items", visible.map(|id| self.department(id))))
    }

    pub(super) fn people(&self) -> Answer {
        let visible = self.batch("user_ids")?.filter(|id| self.tenant.shows_person(id));
        Ok(with(json!({}), "items", visible.map(|id| self.person(id))))
    }

    pub(super) fn custom_fields(&self) -> Answer {
        let (fields, page) = self.page(&self.tenant.custom_fields, 20, 100)?;
        let fields = fields.iter().map(|[id, english, chinese]| {
            let names = json!([{"locale": "en_us", "value": english}, {"locale": "zh_cn", "value": chinese}]);
            json!({"id": id, "type": "TEXT", "i18n_name": names})
        });
        Ok(with(page, "items", fields))
    }

    pub(super) fn group_members(&self) -> Answer {
        let members = self.tenant.user_groups.get(&*self.call.subject);
        let members = members.ok_or(Refusal(403, 42009, "no user group authority error"))?;
        let prefix = if self.call.param("member_type") == Some("department") { "od-" } else { "on_" };
        let members: Vec<_> = members.iter().filter(|id| id.starts_with(prefix)).collect();
        let (ids, page) = self.page(&members, 10, 100)?;
        let members = ids.iter().map(|id| json!({"member_id": self.reference(id, "member_id_type")}));
        Ok(with(page, "memberlist", members))
    }

    pub(super) fn partner(&self) -> Answer {
        let partner = self.tenant.partners.get(&*self.call.subject);
        let partner = partner.ok_or(Refusal(400, 1971007, "tenant not visible to the app"))?;
        let target = self.call.param("target_department_id").unwrap_or_default();
        let by_open_id = self.call.param("department_id_type") == Some("open_department_id");
        if target != ROOT && !(by_open_id && partner.departments.contains_key(target)) {
            return Err(Refusal(400, 1971008, "department not visible to the app"));
        }
        let entities = super::render::partner_entities(partner, target);
        let (entities, page) = self.page(&entities, 100, 200)?;
        Ok(with(page, "collaboration_entity_list", entities.iter().cloned()))
    }

    fn visible_department(&self) -> Result<&str, Refusal> {
        let id = &self.call.subject;
        if id != ROOT && !self.tenant.company.departments.contains_key(id) {
            return Err(Refusal(400, 99992357, "no such open_department_id"));
        }
        self.tenant.shows_department(id).then_some(&**id).ok_or(Refusal(
            403,
            40004,
            "no dept authority error",
        ))
    }

    fn batch(&self, name: &'static str) -> Result<impl Iterator<Item = &str>, Refusal> {
        match self.call.params(name).count() {
            1..=50 => Ok(self.call.params(name)),
            _ => Err(Refusal(400, 40001, "param error")),
        }
    }

    /// The entries on the page asked for, and the fields that lead to the next one.
    fn page<'e, T>(&self, entries: &'e [T], usual: usize, most: usize) -> Result<(&'e [T], Value), Refusal> {
        let size = self.call.param("page_size").map_or(Some(usual), |size| size.parse().ok());
        let size =
            size.filter(|size| (1..=most).contains(size)).ok_or(Refusal(400, 40011, "bad page size"))?;
        // These characters expose a client that encodes a token twice, or not at all.
        let prefix = format!("{}/+%2B=", self.call.subject);
        let start = self.call.param("page_token").map_or(Some(0), |t| t.strip_prefix(&prefix)?.parse().ok());
        let start = start.ok_or(Refusal(400, 40012, "bad page token"))?.min(entries.len());
        let end = entries.len().min(start + size.min(self.tenant.longest_page));
        let mut page = json!({"has_more": end < entries.len()});
        if end < entries.len() {
            page["page_token"] = format!("{prefix}{end}").into();
        }
        Ok((&entries[start..end], page))
    }
}

/// Adds a list to `data`, unless it is empty: Lark leaves those out.
fn with(mut data: Value, name: &str, items: impl Iterator<Item = Value>) -> Value {
    let items: Vec<_> = items.collect();
    if !items.is_empty() {
        data[name] = items.into();
    }
    data
}
