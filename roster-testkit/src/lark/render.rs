//! People and departments as Lark spells them.

use serde_json::{Value, json};

use super::contact::Contact;
use super::{Company, DIET_ATTRIBUTE, GITHUB_ATTRIBUTE, Person, Standing};

impl Contact<'_> {
    pub(super) fn person(&self, id: &str) -> Value {
        let person = &self.tenant.company.people[id];
        // The primary department comes last, to expose a client that takes the first.
        let departments: Vec<_> = person.departments.iter().rev().collect();
        let orders = departments.iter().zip(1..).map(|(id, order)| {
            json!({
                "department_id": id, "user_order": 0, "department_order": order,
                "is_primary_dept": order == departments.len(),
            })
        });
        let mut fields = json!({
            "union_id": id, "open_id": open_id(id), "name": person.name, "en_name": person.en_name,
            "email": "", "enterprise_email": person.email, "employee_no": person.employee_no,
            "employee_type": 1, "join_time": person.join_time, "job_title": "", "city": "", "work_station": "",
            "department_ids": departments, "orders": Value::from_iter(orders),
            "status": {
                "is_activated": person.standing != Standing::Unjoined,
                "is_unjoin": person.standing == Standing::Unjoined,
                "is_frozen": person.standing == Standing::Frozen,
                "is_exited": person.standing == Standing::Exited,
                "is_resigned": person.standing == Standing::Resigned,
            },
        });
        if let Some(manager) = &person.manager {
            fields["leader_user_id"] = self.reference(manager, "user_id_type").into();
        }
        if !person.github.is_empty() {
            fields["custom_attrs"] = json!([
                {"type": "TEXT", "id": DIET_ATTRIBUTE, "value": {"text": "vegetarian"}},
                {"type": "TEXT", "id": GITHUB_ATTRIBUTE, "value": {"text": person.github}},
            ]);
        }
        self.withhold(overridden(fields, person))
    }

    pub(super) fn department(&self, id: &str) -> Value {
        let department = &self.tenant.company.departments[id];
        let mut fields = json!({
            "open_department_id": id, "name": department.name, "parent_department_id": department.parent,
            "i18n_name": {"zh_cn": "", "en_us": "", "ja_jp": ""}, "order": "1",
            "member_count": self.index.member_count(id), "status": {"is_deleted": false},
        });
        if let Some(head) = &department.head {
            let head = self.reference(head, "user_id_type");
            fields["leaders"] = json!([{"leaderType": 1, "leaderID": head}]);
            fields["leader_user_id"] = head.into();
        }
        self.withhold(fields)
    }

    /// A person's id, of the type that the call's `parameter` asks for.
    pub(super) fn reference(&self, id: &str, parameter: &str) -> String {
        if self.call.param(parameter) == Some("union_id") { id.into() } else { open_id(id) }
    }

    fn withhold(&self, mut fields: Value) -> Value {
        let object = fields.as_object_mut().expect("an object");
        object.retain(|name, _| !self.tenant.withheld_fields.contains(&name.as_str()));
        fields
    }
}

/// The departments and people directly under `parent`.
pub(super) fn partner_entities(partner: &Company, parent: &str) -> Vec<Value> {
    let departments = partner.departments.iter().filter(|(_, department)| department.parent == parent);
    let departments = departments.map(|(id, department)| {
        json!({
            "collaboration_entity_type": "department", "open_department_id": id,
            "department_name": department.name,
        })
    });
    let people = partner.people.iter().filter(|(_, person)| person.departments.iter().any(|id| id == parent));
    let people = people.map(|(id, person)| {
        let fields = json!({
            "collaboration_entity_type": "user", "union_user_id": id, "open_user_id": open_id(id),
            "user_name": person.name, "i18n_user_name": {"en_us": person.en_name},
        });
        overridden(fields, person)
    });
    departments.chain(people).collect()
}

fn overridden(mut fields: Value, person: &Person) -> Value {
    for (name, value) in person.overrides.as_object().into_iter().flatten() {
        fields[name] = value.clone();
    }
    fields
}

fn open_id(union_id: &str) -> String {
    union_id.replacen("on_", "ou_", 1)
}
