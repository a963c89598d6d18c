//! The calls that read an organisation, and their errors, which come under HTTP 200.

use chrono::Utc;
use futures_util::future::try_join;
use roster_core::{DepartmentRecord, Request, SourceError};
use roster_http::{Meaning, Page, Refusal, Reply, Vendor, below, in_parallel, level_by_level};
use serde_json::{Value, json};

use super::DingTalkSource;
use super::members::{Company, Member, add_details};
use crate::remote::departments::{ROOT, below_root};
use crate::remote::json::{not_a_list, objects, reason, text};

pub(super) const DINGTALK: Vendor = Vendor { calls_per_second: Some(20), ..Vendor::new("DingTalk", refusal) };

impl DingTalkSource {
    /// Lists each department's children and members.
    pub(super) async fn walk(&self, request: &Request) -> Result<Company, SourceError> {
        let tally = &self.api.tally("departments");
        tally.found(1);
        let list = |id: String| async move {
            let (children, members) = try_join(self.children(&id), self.members(&id, request)).await?;
            tally.found(children.len());
            tally.read(1);
            Ok((children.iter().map(|child| child.id.clone()).collect(), (id, children, members)))
        };
        let endless = |limit, unit| {
            SourceError::Invalid(format!("DingTalk's tree goes past the limit of {limit} {unit}").into())
        };
        let mut company = Company::default();
        for (id, children, members) in level_by_level(ROOT, list, endless).await? {
            company.add(id, children, members);
        }
        Ok(company)
    }

    /// Reads each person singly, since no listing gives a manager or a main department.
    pub(super) async fn read_managers(&self, company: &mut Company) -> Result<(), SourceError> {
        let tally = &self.api.tally("people");
        tally.found(company.people.len());
        let read = |(userid, mut row)| async move {
            let user = self.call(["user", "get"], json!({"userid": userid})).await?;
            if !user.is_object() {
                return Err(not_a_list(DINGTALK.name, "result"));
            }
            add_details(&mut row, &user);
            tally.read(1);
            Ok((userid, row))
        };
        let people = std::mem::take(&mut company.people).into_iter().collect();
        company.people = in_parallel(people, read).await?.into_iter().collect();
        Ok(())
    }

    async fn children(&self, parent: &str) -> Result<Vec<DepartmentRecord>, SourceError> {
        let result = self.call(["department", "listsub"], json!({"dept_id": number(parent)})).await?;
        let department = |child: &Value| {
            let mut record = DepartmentRecord::default();
            record.id = text(&child["dept_id"]).ok_or_else(|| not_a_list(DINGTALK.name, "result"))?;
            (record.name, record.parent_id) = (text(&child["name"]), below_root(parent.to_owned()));
            Ok(record)
        };
        objects(&result, DINGTALK.name, "result")?.iter().map(department).collect()
    }

    async fn members(&self, department: &str, request: &Request) -> Result<Vec<Member>, SourceError> {
        let now = Utc::now();
        let page = |cursor: Option<String>| async move {
            let (id, cursor) = (number(department), number(cursor.as_deref().unwrap_or("0")));
            let body = json!({"dept_id": id, "cursor": cursor, "size": 100, "contain_access_limit": true});
            let result = self.call(["user", "list"], body).await?;
            let users = objects(&result["list"], DINGTALK.name, "list")?;
            let member = |user| Member::read(user, department, &self.settings, request, now);
            let items = users.iter().map(member).collect::<Option<_>>();
            let is_last = text(&result["has_more"]).is_some_and(|has_more| has_more == "false");
            Ok(Page {
                items: items.ok_or_else(|| not_a_list(DINGTALK.name, "list"))?,
                next: (!is_last).then(|| text(&result["next_cursor"]).unwrap_or_default()),
            })
        };
        self.api.list(page, |member| member.userid.clone()).await
    }

    async fn call(&self, [subject, action]: [&str; 2], body: Value) -> Result<Value, SourceError> {
        let url = below(&self.settings.base_url, &["topapi", "v2", subject, action]);
        Ok(self.api.post(&url, &body).await?.json().get_mut("result").map(Value::take).unwrap_or_default())
    }
}

/// DingTalk may quote a number in a reply, but wants it bare in a request.
fn number(text: &str) -> Value {
    text.parse::<i64>().map_or_else(|_| text.into(), Value::from)
}

fn refusal(reply: &Reply) -> Option<Refusal> {
    let body = reply.json();
    // Code 88 only wraps another. The token endpoint has names of its own.
    let names = [["sub_code", "sub_msg"], ["errcode", "errmsg"], ["code", "message"]];
    let [code, message] = names.into_iter().find(|[code, _]| text(&body[code]).is_some()).unwrap_or(names[1]);
    let (meaning, advice) = match text(&body[code]).as_deref() {
        None | Some("0") => (Meaning::of(reply)?, "check the URLs, or try again later"),
        Some("-1") => (Meaning::Passing(None), "try again later"),
        Some("90002" | "90018") => {
            (Meaning::SLOW_DOWN, "stop other jobs that use this app, or try again later")
        }
        Some("90020") => (
            Meaning::Denied,
            "the company's monthly quota of calls is spent, so wait for the next month or raise the plan",
        ),
        Some("40014" | "42001") => (Meaning::StaleToken, "check that the two URLs are of the same region"),
        Some("50004") => (Meaning::Denied, "set the app's scope to all employees"),
        Some("60011") => (Meaning::Denied, "let the app read departments and their members"),
        Some(_) => (
            Meaning::of(reply).unwrap_or(Meaning::Invalid),
            "look the code up in DingTalk's manual, or try again later",
        ),
    };
    Some(Refusal { meaning, reason: reason(&body[code], &body[message]), advice })
}
