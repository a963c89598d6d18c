//! Finding somebody, however their name is typed.

use crate::Site;
use crate::driver::Browser;

#[test]
#[ignore = "needs Chromium"]
fn a_name_is_found_as_people_type_or_paste_it() {
    let people: [(&str, &[&str]); 11] = [
        ("Siobhán O’Brien", &["o'brien", "obrien", "O`Brien, Siobhan"]),
        ("Luca D'Angelo", &["d’angelo", "d´angelo"]),
        ("Søren Kjær", &["soren kjaer", "soeren"]),
        ("Łukasz Wałęsa", &["lukasz walesa"]),
        ("Đặng Thị Đào", &["dang thi dao"]),
        ("Jürgen Strauß", &["jurgen strauss", "juergen", "STRAUẞ"]),
        ("Işık Þórsdóttir", &["isik thorsdottir"]),
        ("张\u{3000}伟", &["张伟", "张 伟"]),
        ("李娜", &["李 娜", "李\u{3000}娜"]),
        ("Anne–Marie Roux", &["anne-marie", "anne marie", "ａｎｎｅ"]),
        (
            "Pat Lee",
            &[
                "https://github.com/gh-10",
                "www.GitHub.com/GH-10/?tab=repositories",
                "Lee, Pat <p10@example.com>",
                "mailto:p10@example.com",
                "p10@example.com;",
                "p10@example.com. ",
                "(mailto:p10@example.com).",
                "123+gh-10@users.noreply.github.com",
            ],
        ),
    ];
    let rows =
        people.iter().enumerate().map(|(n, (name, _))| format!("{n},{name},p{n}@example.com,gh-{n}\n"));
    let site = Site::new();
    site.sync(&format!("id,name,email,github\n{}", String::from_iter(rows)));
    let browser = Browser::open(&site.chart());
    for (name, queries) in people {
        for query in queries {
            assert_eq!(browser.search(query), [name], "for {query}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_common_name_is_narrowed_by_any_group_above() {
    let site = Site::new();
    site.sync(
        "id,name,en_name,department\n1,王伟,Wei Wang,Eng/Storage\n2,王伟,Wei Wang,Eng/Query\n\
         3,王伟,Wei Wang,华东销售部\n4,Ada,,Eng/Storage\n",
    );
    let browser = Browser::open(&site.chart());
    let places = |query| {
        browser.search(query);
        browser.texts("[role=option] .path")
    };
    assert_eq!(places("wei wang").len(), 3);
    assert_eq!(places("wang eng"), ["Eng › Storage", "Eng › Query"]);
    assert_eq!(places("stor wei"), ["Eng › Storage"]);
    assert_eq!(places("王伟 销售"), ["华东销售部"]);
    // A group's name alone finds the group, and not everybody in it.
    assert_eq!(browser.search("eng/storage"), ["Storage"]);
}
