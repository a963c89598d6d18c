//! The invented company that the fake serves.

use std::collections::BTreeMap;

/// The id of the department above all others.
pub const ROOT: &str = "0";

/// Departments and people.
#[derive(Clone, Debug, Default)]
pub struct Company {
    /// By `open_department_id`.
    pub departments: BTreeMap<String, Department>,
    /// By `union_id`.
    pub people: BTreeMap<String, Person>,
}

/// A department.
#[derive(Clone, Debug)]
pub struct Department {
    /// Its name.
    pub name: String,
    /// The id of the department above, or [`ROOT`].
    pub parent: String,
    /// The id of its head.
    pub head: Option<String>,
    /// People whom `member_count` includes, though no listing does.
    pub unlisted_members: usize,
}

/// A person. As in Lark, text that is not set is empty.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// The display name.
    pub name: String,
    /// The English name.
    pub en_name: String,
    /// The company mailbox.
    pub email: String,
    /// The text of the GitHub attribute.
    pub github: String,
    /// The employee number.
    pub employee_no: String,
    /// Unix seconds, or 0.
    pub join_time: i64,
    /// The ids of their departments, the primary one first.
    pub departments: Vec<String>,
    /// The id of their manager.
    pub manager: Option<String>,
    /// The state of their account.
    pub standing: Standing,
    /// An object whose fields are served in place of the usual ones.
    pub overrides: serde_json::Value,
}

/// The state of an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// In use.
    #[default]
    Activated,
    /// Invited, and yet to accept.
    Unjoined,
    /// Suspended.
    Frozen,
    /// Left by their own action, and still listed.
    Exited,
    /// Left, and returned only when asked for by id.
    Resigned,
}

impl Company {
    /// Six people in four departments.
    ///
    /// | Department | Under | Members, each with their manager |
    /// |---|---|---|
    /// | the root | | `on_ada` |
    /// | `od-engineering` | the root | `on_bo` (`on_ada`), its head |
    /// | `od-platform` | `od-engineering` | `on_cy` (`on_bo`), its head |
    /// | `od-storage` | `od-platform` | `on_di` and `on_ed` (`on_cy`) |
    /// | `od-sales` | the root | `on_fay` (`on_ada`), its head |
    pub fn small() -> Self {
        let mut company = Self::default();
        company.open("od-engineering", ROOT).head = Some("on_bo".into());
        company.open("od-platform", "od-engineering").head = Some("on_cy".into());
        company.open("od-storage", "od-platform");
        company.open("od-sales", ROOT).head = Some("on_fay".into());
        company.hire("on_ada", ROOT);
        for (id, department, manager) in [
            ("on_bo", "od-engineering", "on_ada"),
            ("on_cy", "od-platform", "on_bo"),
            ("on_di", "od-storage", "on_cy"),
            ("on_ed", "od-storage", "on_cy"),
            ("on_fay", "od-sales", "on_ada"),
        ] {
            company.hire(id, department).manager = Some(manager.into());
        }
        company
    }

    /// A tree five wide with uneven teams, in which every twentieth person has a second department.
    ///
    /// It is the same every time, and needs at least one department.
    pub fn generated(people: usize, departments: usize) -> Self {
        let department_id = |number: usize| format!("od-{number:032x}");
        let person_id = |number: usize| format!("on_{number:032x}");
        let above = |number: usize| number.checked_sub(1).map(|number| number / 5);

        let mut company = Self::default();
        for number in 0..departments {
            let parent = above(number).map_or(ROOT.into(), department_id);
            let department = company.open(&department_id(number), &parent);
            department.name = format!("Team {number}");
            department.head = (number < people).then(|| person_id(number));
        }
        for number in 0..people {
            // Person n heads department n. Squaring a scattered fraction crowds the rest unevenly.
            let scattered = (number as f64 * std::f64::consts::SQRT_2).fract();
            let is_head = number < departments;
            let home = if is_head { number } else { (scattered.powi(2) * departments as f64) as usize };
            let mut person = Person::new(&format!("person{number}"), &department_id(home));
            person.manager = if is_head { above(home) } else { Some(home) }.map(person_id);
            if number % 20 == 19 && departments > 1 {
                person.departments.push(department_id((home + 1) % departments));
            }
            company.people.insert(person_id(number), person);
        }
        company
    }

    /// Adds a department whose name follows from its id: `od-sales` is Sales.
    pub fn open(&mut self, id: &str, parent: &str) -> &mut Department {
        let name = capitalised(id.trim_start_matches("od-"));
        let department = Department { name, parent: parent.into(), head: None, unlisted_members: 0 };
        self.departments.entry(id.into()).insert_entry(department).into_mut()
    }

    /// Adds a person whose values follow from their id: `on_ada` is Ada, `ada@example.com` and `ada-gh`.
    pub fn hire(&mut self, id: &str, department: &str) -> &mut Person {
        let person = Person::new(id.trim_start_matches("on_"), department);
        self.people.entry(id.into()).insert_entry(person).into_mut()
    }

    /// The person with this id, who must exist.
    pub fn person(&mut self, id: &str) -> &mut Person {
        self.people.get_mut(id).expect("a person of the company")
    }

    /// The department with this id, which must exist.
    pub fn department(&mut self, id: &str) -> &mut Department {
        self.departments.get_mut(id).expect("a department of the company")
    }

    /// `id` and the departments above it, up to the root or once round a cycle.
    pub(super) fn lineage<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(id), |id| Some(&self.departments.get(*id)?.parent))
            .take(self.departments.len() + 1)
    }
}

impl Person {
    fn new(handle: &str, department: &str) -> Self {
        Self {
            name: capitalised(handle),
            en_name: capitalised(handle),
            email: format!("{handle}@example.com"),
            github: format!("{handle}-gh"),
            employee_no: format!("E-{handle}"),
            join_time: 1_709_510_400,
            departments: vec![department.into()],
            ..Self::default()
        }
    }
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
