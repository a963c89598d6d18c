//! One invented file in the layout of each system.

use roster_core::Fetch;

use crate::support::{fetch, fixture, group, try_fetch};
use crate::workbooks::{save, sheet};

/// Each person as `id | name | e-mail | status | department | manager`.
fn summary(fetch: &Fetch) -> Vec<String> {
    assert_eq!(fetch.findings, []);
    let people = fetch.people.iter().map(|person| {
        let [name, email, manager] =
            [&person.name, &person.email, &person.manager_id].map(|text| text.as_deref().unwrap_or("-"));
        format!("{} | {name} | {email} | {} | {} | {manager}", person.id, person.status, group(fetch, person))
    });
    people.collect()
}

/// A test that reads the fixture with no option, as text and as a workbook.
macro_rules! layouts {
    ($($name:ident: [$($person:literal),+ $(,)?],)+) => {$(
        #[test]
        fn $name() {
            let text = fixture(&format!("exports/{}.csv", stringify!($name).replace('_', "-")));
            assert_eq!(summary(&fetch(&text)), [$($person),+]);
            assert_eq!(summary(&fetch(save([sheet("Staff", &text)]))), [$($person),+]);
        }
    )+};
}

layouts! {
    entra_id: [
        "5c1e-01 | Ada Okafor | ada@example.com | active | Engineering | -",
        "5c1e-02 | Bo Lund | bo@example.com | active | Engineering | -",
        "5c1e-03 | Cy Marsh | cy@example.com | terminated | Engineering | -",
    ],
    microsoft_365: [
        "5c1e-01 | Ada Okafor | ada@example.com | active | Engineering | -",
        "5c1e-03 | Cy Marsh | cy@example.com | terminated | Engineering | -",
    ],
    ad_export_csv: [
        "1001 | Okafor, Ada | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | active | Engineering | 1001",
        "1003 | Cy Marsh | - | terminated | Engineering | -",
    ],
    ad_csvde: [
        "1001 | Zoë Okafor | zoe@example.com | active | Sécurité | -",
        "1002 | Bo Lund | bo@example.com | active | Sécurité | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | - | -",
    ],
    okta: [
        "00u1 | Ada Okafor | ada@example.com | active | Engineering | -",
        "00u2 | Bo Lund | bo@example.com | active | Engineering | 00u1",
        "00u3 | Cy Marsh | cy@example.com | terminated | Engineering | 00u1",
        "00u4 | Di Novak | di@example.com | pending | Engineering | 00u1",
    ],
    wecom: [
        "SuNian | 苏念 | su@example.com | active | 示例公司 > 研发部 | -",
        "BaiLu | 白露 | bai@example.com | active | 示例公司 > 研发部 > 存储组 | -",
        "JiangYuan | 江远 | jiang@example.com | terminated | 示例公司 > 市场部 | -",
    ],
    dingtalk: [
        "manager01 | 苏念 | su@example.com | active | 研发部 | -",
        "0412000102 | 白露 | bai@example.com | active | 研发部 > 存储组 | -",
    ],
    dingtalk_levels: [
        "manager01 | 苏念 | su@example.com | active | 研发部 | -",
        "0412000102 | 白露 | bai@example.com | active | 研发部 > 存储组 > UI/UX | -",
    ],
    lark: [
        "a1b2c301 | Ada Okafor | ada@example.com | active | Example > Engineering | -",
        "a1b2c302 | Bo Lund | bo@example.com | active | Example > Engineering > Storage | a1b2c301",
        "a1b2c303 | Cy Marsh | cy@example.com | terminated | Example > Sales | a1b2c301",
        "a1b2c304 | Di Novak | di@example.com | pending | Example > Sales | a1b2c301",
    ],
    bamboohr: [
        "1001 | Adaeze Okafor | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | active | Engineering | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | Engineering | 1001",
        "1004 | Di Novak | di@example.com | terminated | Engineering | 1002",
    ],
    workday: [
        "21001 | Ada Okafor | ada@example.com | on_leave | Engineering | -",
        "21002 | Bo Lund | bo@example.com | active | Engineering | 21001",
        "21003 | Cy Marsh | cy@example.com | terminated | Engineering | 21001",
    ],
    adp: [
        "G3AAAA01 | Ada Okafor | ada@example.com | active | Engineering | -",
        "G3AAAA02 | Bo Lund | bo@example.com | on_leave | Engineering | G3AAAA01",
        "G3AAAA03 | Cy Marsh | - | terminated | Engineering | G3AAAA01",
    ],
    successfactors: [
        "1001 | Ada Okafor | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | active | Engineering | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | - | 1001",
    ],
    hibob: [
        "1001 | Ada Okafor | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | on_leave | Engineering | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | Engineering | 1001",
        "1004 | Di Novak | di@example.com | pending | Engineering | 1001",
    ],
    personio: [
        "1001 | Ada Okafor | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | on_leave | Engineering | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | Engineering | 1001",
        "1004 | Di Novak | di@example.com | pending | Engineering | 1001",
    ],
    snipe_it: [
        "1001 | Ada Okafor | ada@example.com | active | Engineering | -",
        "1002 | Bo Lund | bo@example.com | active | Engineering | 1001",
        "1003 | Cy Marsh | cy@example.com | terminated | Engineering | 1001",
    ],
    hr_sample_statuses: [
        "10001 | Okafor, Ada  K | - | active | IT/IS | -",
        "10002 | Lund, Bo | - | active | IT/IS | 10001",
        "10003 | Marsh, Cy | - | terminated | IT/IS | 10001",
        "10004 | Novak, Di | - | terminated | Production | 10002",
    ],
    hr_sample_exit_dates: [
        "E1001 | Ada Okafor | - | active | Engineering | -",
        "E1002 | Bo Lund | - | active | Engineering > Storage | E1001",
        "E1003 | Cy Marsh | - | terminated | Engineering > Build/Release | E1001",
    ],
}

#[test]
fn google_workspace() {
    let text = fixture("exports/google-workspace.csv");
    let flag = "--map \"id=Email Address [Required]\"";
    assert!(fetch(&text).findings[0].message.contains(flag));
    let without_ids = text.replace("Employee ID", "Building ID");
    assert!(try_fetch(without_ids, &[]).unwrap_err().to_string().contains(flag));

    assert_eq!(
        summary(&try_fetch(text, &[("--map", "id=Email Address [Required]")]).unwrap()),
        [
            "ada@example.com | Ada Okafor | ada@example.com | active | Engineering | -",
            "bo@example.com | Bo Lund | bo@example.com | active | Engineering > Storage | ada@example.com",
            "cy@example.com | Cy Marsh | cy@example.com | terminated | Engineering | ada@example.com",
            "di@example.com | Di Novak | di@example.com | terminated | - | -",
        ]
    );
}
