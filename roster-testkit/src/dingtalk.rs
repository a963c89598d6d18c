//! A fake of DingTalk's token endpoint and contacts. [`FakeHr::url`] is both the login and the base URL.

use serde_json::{Value, json};

use crate::hr::{Company, Request};
use crate::{Canned, FakeHr};

/// The app that the fake knows.
pub const APP_KEY: &str = "dingexample";
/// The app's secret.
pub const APP_SECRET: &str = "ding-s3cret";
/// The custom field in which [`people`] have their GitHub logins.
pub const GITHUB_FIELD: &str = "GitHub";

/// Each department below the root: its id, name and parent.
const DEPARTMENTS: [(i64, &str, i64); 3] = [(20, "Engineering", 1), (100, "Platform", 20), (30, "Sales", 1)];

/// Starts an organisation of these `people`, in Engineering (20), its Platform (100) and Sales (30).
///
/// A person is as `user/get` gives them. One with `restricted` is listed only to a caller who asks for such.
pub fn start(people: Vec<Value>) -> FakeHr {
    FakeHr::start(people, answer)
}

/// Ada, who heads Engineering, and her report Bo, who is mainly in Platform and also in Sales.
pub fn people() -> Vec<Value> {
    vec![
        json!({"userid": "01", "unionid": "AdaiEiE", "name": "Ada Okafor", "email": "ada@example.com", "active": true,
            "dept_id_list": [1, 20], "leader_in_dept": [{"dept_id": 20, "leader": true}], "restricted": true}),
        json!({"userid": "02", "unionid": "BoiEiE", "name": "Bo Lindqvist", "org_email": "bo@example.com",
            "email": "bo@home.example", "job_number": "E-0002", "title": "Engineer", "active": false,
            "hired_date": "1647187200000", "extension": r#"{"GitHub":"bo-l","成本中心":"CC-1"}"#,
            "dept_id_list": [100, 30], "manager_userid": "01",
            "dept_position_list": [{"dept_id": 30, "is_main": false}, {"dept_id": 100, "is_main": "true"}]}),
    ]
}

/// One of DingTalk's errors, bare.
pub fn error(code: i64, message: &str) -> Canned {
    Canned::new(200, json!({"errcode": code, "errmsg": message}))
}

/// One of DingTalk's errors, inside code 88.
pub fn wrapped_error(code: i64, message: &str) -> Canned {
    Canned::new(
        200,
        json!({"errcode": 88, "errmsg": "ding talk error", "sub_code": code.to_string(), "sub_msg": message}),
    )
}

fn answer(company: &mut Company, request: &Request) -> Canned {
    let asked: Value = serde_json::from_slice(&request.body).unwrap_or_default();
    if request.is("POST", "/v1.0/oauth2/accessToken") {
        // Messages echo the request, so that a client that repeats them whole is caught.
        return if asked == json!({"appKey": APP_KEY, "appSecret": APP_SECRET}) {
            Canned::new(200, json!({"accessToken": company.new_token(), "expireIn": 7200}))
        } else {
            Canned::new(400, json!({"code": "invalidClientIdOrSecret", "message": asked.to_string()}))
        };
    }
    if !company.spends(&request.query("access_token").unwrap_or_default()) {
        return wrapped_error(40014, request.raw_query());
    }
    let result = if request.is("POST", "/topapi/v2/department/listsub") {
        let children = DEPARTMENTS.iter().filter(|(_, _, parent)| asked["dept_id"] == *parent);
        Some(
            children
                .map(|(id, name, parent)| json!({"dept_id": id, "name": name, "parent_id": parent}))
                .collect(),
        )
    } else if request.is("POST", "/topapi/v2/user/list") {
        members(company, &asked)
    } else if request.is("POST", "/topapi/v2/user/get") {
        company
            .people
            .iter()
            .find(|person| person["userid"] == asked["userid"])
            .map(|it| company.visible(it).into())
    } else {
        None
    };
    result.map_or_else(
        || error(400002, "无效的参数"),
        |result| Canned::new(200, json!({"errcode": 0, "result": result})),
    )
}

fn members(company: &Company, asked: &Value) -> Option<Value> {
    let (id, size) = (&asked["dept_id"], asked["size"].as_u64().filter(|size| *size <= 100)?);
    let has = |person: &Value, list: &str, item: &Value| {
        person[list].as_array().is_some_and(|all| all.contains(item))
    };
    let listed = (company.people.iter())
        .filter(|person| has(person, "dept_id_list", id))
        .filter(|person| person["restricted"] != true || asked["contain_access_limit"] == true)
        .map(|person| {
            let mut member = company.visible(person);
            member.retain(|name, _| {
                !["manager_userid", "dept_position_list", "leader_in_dept"].contains(&&**name)
            });
            member.insert(
                "leader".into(),
                has(person, "leader_in_dept", &json!({"dept_id": id, "leader": true})).into(),
            );
            member
        });
    let (page, next) = Company::page(listed, asked["cursor"].as_u64()? as usize, size as usize);
    Some(json!({"has_more": next.is_some(), "next_cursor": next, "list": page}))
}
