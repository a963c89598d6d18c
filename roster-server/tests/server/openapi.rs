//! The OpenAPI document, held against real answers.

use serde_json::{Map, Value, json};

use crate::company::Company;

/// Panics unless `value` has the keys and the types that `schema` gives.
fn check(value: &Value, schema: &Value, document: &Value) {
    let schema = follow(schema, document);
    if let Some(choices) = schema["oneOf"].as_array() {
        // An origin's `from` says which of its shapes it has.
        let is_other = |choice: &Value| choice["properties"]["from"]["enum"][0] != value["from"];
        let choice = choices.iter().find(|it| (it["type"] == "null") == value.is_null() && !is_other(it));
        return check(value, choice.unwrap(), document);
    }
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| check(item, &schema["items"], document));
            "array"
        }
        Value::Object(fields) if schema["additionalProperties"].is_object() => {
            return fields.values().for_each(|field| check(field, &schema["additionalProperties"], document));
        }
        Value::Object(fields) => {
            let properties = properties(schema, document);
            let is_known = fields.keys().all(|key| properties.contains_key(key));
            let mut required = schema["required"].as_array().into_iter().flatten();
            let is_whole = required.all(|key| fields.contains_key(key.as_str().unwrap()));
            assert!(is_known && is_whole, "{value} does not fit {schema}");
            return fields.iter().for_each(|(key, field)| check(field, &properties[key], document));
        }
    };
    assert!(schema["type"].to_string().contains(kind), "{value} does not fit {schema}");
}

fn properties(schema: &Value, document: &Value) -> Map<String, Value> {
    let schema = follow(schema, document);
    let parts = schema["allOf"].as_array().into_iter().flatten().flat_map(|part| properties(part, document));
    parts.chain(schema["properties"].as_object().cloned().unwrap_or_default()).collect()
}

fn follow<'a>(schema: &'a Value, document: &'a Value) -> &'a Value {
    let Some(target) = schema["$ref"].as_str() else { return schema };
    document.pointer(&target[1..]).unwrap_or_else(|| panic!("{target} is not defined"))
}

#[tokio::test(start_paused = true)]
async fn every_route_is_documented_and_answers_as_the_document_says() {
    let company = Company::billed().await;
    company
        .serving(async |client| {
            let client = client.seeing_everything();
            let document = client.get("/openapi.json").await.json();
            let mut routes = Vec::new();
            for (path, methods) in document["paths"].as_object().unwrap() {
                for (method, operation) in methods.as_object().unwrap() {
                    routes.push(format!("{method} {path}"));
                    let answer = match (&**method, &**path) {
                        ("post", _) => client.post(path, json!({ "labels": ["di", "nobody"] })).await,
                        (_, "/v1/resolve") => client.get("/v1/resolve?label=di").await,
                        _ => client.get(&path.replace("{who}", "bo").replace("{group}", "eng")).await,
                    };
                    let media_type = answer.header("content-type").split(';').next().unwrap();
                    let value = serde_json::from_str(&answer.text).unwrap_or_else(|_| json!(answer.text));
                    assert_eq!(answer.status, 200, "{path}");
                    check(&value, &operation["responses"]["200"]["content"][media_type]["schema"], &document);
                }
            }
            insta::assert_snapshot!(routes.join("\n"), @r"
        get /
        get /healthz
        get /metrics
        get /readyz
        get /v1/budgets
        get /v1/costs
        get /v1/events
        get /v1/explain
        get /v1/groups
        get /v1/groups/{group}/members
        get /v1/orphans
        get /v1/people
        get /v1/people/{who}
        get /v1/people/{who}/reports
        get /v1/resolve
        post /v1/resolve
        get /v1/status
        ");
        })
        .await;
}
