//! A fake of WeCom's token endpoint and contacts. [`FakeHr::url`] is the base URL.

use serde_json::{Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The fake's company.
pub const CORP_ID: &str = "ww0example";
/// The app's secret, which a URL spells otherwise.
pub const SECRET: &str = "wecom+s3cret=";
/// The custom field in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "GitHub";
/// The custom field in which they have their addresses.
pub const EMAIL_FIELD: &str = "工作邮箱";

/// Starts a company of these `people`, in Engineering (2), which Ada heads, its Platform (3) and Sales (4).
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// Ada, her report Bo, who is mainly in Platform and also in Sales, and Dana, who has left.
pub fn people() -> Vec<Value> {
    vec![
        json!({"userid": "Ada", "name": "Ada Okafor", "status": 1, "department": [1], "direct_leader": []}),
        json!({"userid": "Bo", "name": "Bo Lindqvist", "status": 4, "position": "Engineer", "department": [4, 3],
            "main_department": 3, "direct_leader": ["ADA", "Dana"], "extattr": {"attrs": [
                {"type": 0, "name": EMAIL_FIELD, "text": {"value": "bo@example.com"}},
                {"type": 0, "name": "成本中心", "text": {"value": "CC-1"}},
                {"type": 1, "name": GITHUB_FIELD, "web": {"url": "https://github.com/bo-l", "title": "Profile"}}]}}),
        json!({"userid": "Dana", "name": "Dana Moreau", "status": 5, "department": [3]}),
    ]
}

/// One of WeCom's errors.
pub fn error(code: i64, message: &str) -> Canned {
    Canned::new(200, json!({"errcode": code, "errmsg": message}))
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    // Messages echo the request, so that a client that repeats them whole is caught.
    let refuse = |code| error(code, request.raw_query());
    let mut body = if request.is("GET", "/cgi-bin/gettoken") {
        match [request.query("corpid"), request.query("corpsecret")].each_ref().map(Option::as_deref) {
            [Some(CORP_ID), Some(SECRET)] => json!({"access_token": company.new_token(), "expires_in": 7200}),
            [Some(CORP_ID), _] => return refuse(40001),
            _ => return refuse(40013),
        }
    } else if !company.spends(&request.query("access_token").unwrap_or_default()) {
        return refuse(42001);
    } else if request.is("GET", "/cgi-bin/department/list") {
        json!({"department": [
            {"id": 3, "name": "Platform", "parentid": 2, "department_leader": []},
            {"id": 1, "name": "Example Ltd", "parentid": 0, "department_leader": []},
            {"id": 2, "name": "Engineering", "parentid": 1, "department_leader": ["Ada", "Bo"]},
            {"id": 4, "name": "Sales", "parentid": 1, "department_leader": []},
        ]})
    } else if request.is("GET", "/cgi-bin/user/list") {
        let id = json!(request.number("department_id"));
        let is_member =
            |person: &&Value| person["department"].as_array().is_some_and(|all| all.contains(&id));
        json!({"userlist": Vec::from_iter(company.people.iter().filter(is_member).map(|person| company.visible(person)))})
    } else {
        return Canned::new(404, "");
    };
    body["errcode"] = 0.into();
    Canned::new(200, body)
}
