//! The company that the steps change, and the source that lists it.

use chrono::TimeDelta;
use roster_core::memory::MemorySource;
use roster_core::{DepartmentRecord, PersonRecord, Status, Time};

use super::steps::{Change, DEPARTMENTS, PEOPLE};

#[derive(Clone, Default)]
struct Staff {
    email: Option<&'static str>,
    login: Option<&'static str>,
    manager: Option<usize>,
    department: usize,
    status: Option<Status>,
    hired: Option<Time>,
    effective: Option<Time>,
    last_day: Option<Time>,
    /// How many people have had this place before.
    predecessors: usize,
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

    pub(super) fn apply(&mut self, change: &Change, synced_at: Time) {
        let ago = |hours| synced_at - TimeDelta::hours(hours);
        match *change {
            Change::Email(who, email) => self.staff[who].email = email,
            Change::Login(who, login) => self.staff[who].login = login,
            Change::Manager(who, manager) => self.staff[who].manager = manager,
            Change::Department(who, department) => self.staff[who].department = department,
            Change::Status(who, status) => self.staff[who].status = status,
            Change::Hired(who, hours) => self.staff[who].hired = hours.map(super::after),
            Change::Effective(who, hours) => self.staff[who].effective = Some(ago(hours)),
            Change::Leaves(who, hours) => {
                (self.staff[who].status, self.staff[who].last_day) =
                    (Some(Status::Terminated), Some(ago(hours)))
            }
            Change::Replaced(who, hours) => {
                let Staff { department, predecessors, .. } = self.staff[who];
                let (status, hired) = (Some(Status::Active), hours.map(ago));
                self.staff[who] =
                    Staff { department, status, hired, predecessors: predecessors + 1, ..Staff::default() };
            }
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
            let person = format!("{who}x{}", each.predecessors);
            let mut record = PersonRecord::new(person_id(who), format!("Name{person}"), each.status?);
            (record.email, record.github) = (each.email.map(Into::into), each.login.map(Into::into));
            (record.manager_id, record.department_id) =
                (each.manager.map(person_id), Some(department_id(each.department)));
            (record.employee_no, record.hired_at) = (Some(format!("E{person}")), each.hired);
            [record.effective_date, record.termination_date] =
                [each.effective, each.last_day].map(|time| Some(time?.date_naive()));
            record.title = Some(format!("Member {}", each.department));
            Some(record)
        });
        let departments = self.parents.iter().enumerate().map(|(at, parent)| {
            let mut record = DepartmentRecord::new(department_id(at), format!("Team {at}"));
            record.parent_id = parent.map(department_id);
            record
        });
        let mut source = MemorySource::new(people.collect(), departments.collect());
        source.ids_can_be_reused = true;
        source
    }
}
