use crate::support::{assert_refused, assert_says, each, fetch, ids, try_fetch};
use crate::workbooks::{save, sheet};

#[test]
fn a_directorys_id_never_displaces_an_employee_id_or_number() {
    for header in ["Employee ID", "User ID", "工号"] {
        for account in ["ObjectGUID", "员工UserID", "账号"] {
            assert_eq!(ids(&fetch(format!("{account},{header},name\na1,E1,Ada\n"))), ["E1"]);
        }
    }
}

#[test]
fn people_without_an_id_are_told_of_a_column_that_everybody_has() {
    let found = fetch("Employee ID,User ID,name\nE1,u1,Ada\n,u2,Bo\n");
    assert_eq!(ids(&found), ["E1", ""]);
    assert_says(&found.findings[0].message, &["1 of 2", "`--map \"id=User ID\"`"]);
    assert_eq!(fetch("Employee ID,User ID,name\nE1,,Ada\n,u2,Bo\n").findings, []);
}

#[test]
fn a_flag_that_is_offered_holds_nothing_that_a_shell_would_run() {
    let file = "`Email`$\"!,name\nada@example.com,Ada\n";
    assert_refused(file, &["--map \"id= Email    \""]);
    assert_eq!(ids(&try_fetch(file, &[("--map", "id= Email    ")]).unwrap()), ["ada@example.com"]);
}

#[test]
fn a_column_that_is_mapped_as_the_id_is_still_what_it_was() {
    let found = try_fetch("id,工号,name\n9,E1,Ada\n", &[("--map", "id=工号")]).unwrap();
    assert_eq!((ids(&found), each(&found, |person| person.employee_no)), (vec!["E1"], vec!["E1".into()]));
}

#[test]
fn ids_that_were_rounded_to_15_digits_are_refused() {
    let mut staff = sheet("Staff", "id,name\n,Ada");
    staff.write(1, 0, 4_100_202_103_140_010.0).unwrap();
    assert_refused(save([staff]), &["line 2", "rounded"]);
    assert_refused("id,name\n4100202103140010,Ada\n4100202103140010,Bo\n", &["4100202103140010", "rounded"]);
    assert_refused("id,name\n110101199003071000,Ada\n110101199104082000,Bo\n", &["rounded"]);
    assert_eq!(fetch("id,name\n110101199003071000,Ada\n110101199104082417,Bo\n").people.len(), 2);
}

#[test]
fn a_bare_code_is_somebody_only_if_it_is_like_the_others() {
    assert_eq!(ids(&fetch("id,name,email\nE101,Ada,a@x\nE102,,\nQ3,,\n2024,,\nFY24,,\n")), ["E101", "E102"]);
}
