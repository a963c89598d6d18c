//! The company that the steps change, and the source that lists it.

use roster_core::memory::MemorySource;
use roster_core::{DepartmentRecord, PersonRecord, Status};

use super::steps::{Change, DEPARTMENTS, PEOPLE};

#[derive(Clone, Default)]
struct Staff {
    email: Option<&'static str>,
    login: Option<&'static str>,
    manager: Option<usize>,
    department: usize,
    status: Option<Status>,
    hired: Option<i64>,
}

pub(super) struct Company {
    staff: Vec<Staff>,
    parents: [Option<usize>; DEPARTMENTS],
    /// Each take-over moves every id on to the next person, which is as awkward as new ids can be.
    pub(super) shift: usize,
}

impl Company {
    pub(super) fn new() -> Self {
        let staff = (0..PEOPLE).map(|who| Staff {
            department: who % DEPARTMENTS,
            status: (who < 9).then_some(Status::Active),
            ..Staff::default()
        });
        Self { staff: staff.collect(), parents: [None; DEPARTMENTS], shift: 0 }
    }

    pub(super) fn apply(&mut self, change: &Change) {
        match *change {
            Change::Email(who, email) => self.staff[who].email = email,
            Change::Login(who, login) => self.staff[who].login = login,
            Change::Manager(who, manager) => self.staff[who].manager = manager,
            Change::Department(who, department) => self.staff[who].department = department,
            Change::Status(who, status) => self.staff[who].status = status,
            Change::Hired(who, hours) => self.staff[who].hired = hours,
            // A loop is cut at its lowest id, which a take-over would change.
            Change::Parent(department, parent) => {
                self.parents[department] = parent.filter(|&parent| parent < department)
            }
            Change::Exodus => self.staff[2..].iter_mut().for_each(|each| each.status = None),
        }
    }

    pub(super) fn source(&self) -> MemorySource {
        let person_id = |who: usize| format!("p{}", (who + self.shift) % PEOPLE);
        let department_id = |at: usize| format!("d{}", (at + self.shift) % DEPARTMENTS);
        let people = self.staff.iter().enumerate().filter_map(|(who, each)| {
            let mut record = PersonRecord::new(person_id(who), format!("Name {who}"), each.status?);
            (record.email, record.github) = (each.email.map(Into::into), each.login.map(Into::into));
            (record.manager_id, record.department_id) =
                (each.manager.map(person_id), Some(department_id(each.department)));
            (record.employee_no, record.hired_at) = (Some(format!("E{who}")), each.hired.map(super::after));
            Some(record)
        });
        let departments = self.parents.iter().enumerate().map(|(at, parent)| {
            let mut record = DepartmentRecord::new(department_id(at), format!("Team {at}"));
            record.parent_id = parent.map(department_id);
            record
        });
        MemorySource::new(people.collect(), departments.collect())
    }
}
