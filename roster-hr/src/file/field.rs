//! The fields of a person, and the headers that stand for them.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use roster_table::text::{word, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Id,
    Name,
    FirstName,
    LastName,
    EnName,
    Email,
    Github,
    EmployeeNo,
    Department,
    Manager,
    Status,
    HireDate,
    TerminationDate,
    Title,
    EmploymentType,
    Location,
    WeeklyHours,
    UpdatedAt,
}

/// What a header stands for. Of several for one field, the one with the lowest rank is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub(super) field: Field,
    pub(super) rank: usize,
}

/// Headers of a status column that holds yes or no.
pub(super) const IS_EMPLOYED: &str = "active, is active, employed, is employed, 是否在职";

/// Headers of a manager column that holds employee numbers.
pub(super) const MANAGER_NUMBER: &str = "manager employee number, manager employee no, manager number, manager no, \
     supervisor employee number, supervisor number, 直属上级工号, 直接上级工号, 上级工号, 主管工号";

impl Field {
    pub(super) const ALL: [Self; 18] = [
        Self::Id,
        Self::Name,
        Self::FirstName,
        Self::LastName,
        Self::EnName,
        Self::Email,
        Self::Github,
        Self::EmployeeNo,
        Self::Department,
        Self::Manager,
        Self::Status,
        Self::HireDate,
        Self::TerminationDate,
        Self::Title,
        Self::EmploymentType,
        Self::Location,
        Self::WeeklyHours,
        Self::UpdatedAt,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Name => "name",
            Self::FirstName => "first_name",
            Self::LastName => "last_name",
            Self::EnName => "en_name",
            Self::Email => "email",
            Self::Github => "github",
            Self::EmployeeNo => "employee_no",
            Self::Department => "department",
            Self::Manager => "manager",
            Self::Status => "status",
            Self::HireDate => "hire_date",
            Self::TerminationDate => "termination_date",
            Self::Title => "title",
            Self::EmploymentType => "employment_type",
            Self::Location => "location",
            Self::WeeklyHours => "weekly_hours",
            Self::UpdatedAt => "updated_at",
        }
    }

    /// Lists of headers, the most telling first. Two headers from one list are rivals.
    fn headers(self) -> &'static [&'static str] {
        match self {
            Self::Id => &[
                "id, employee id, emp id, ee id, staff id, worker id, person id, associate id, 员工ID, 人员ID",
                "user id, 用户ID",
            ],
            Self::Name => &[
                "name, full name, employee name, staff name, worker name, 姓名, 员工姓名, 員工姓名",
                "display name, 中文名, 中文姓名",
                "legal name, full legal name, 名字",
            ],
            Self::FirstName => &["first name, given name, forename, 名", "legal first name"],
            Self::LastName => &["last name, family name, surname, 姓", "legal last name"],
            Self::EnName => &["en name, english name, name (english), name (en), 英文名, 英文姓名"],
            Self::Email => &[
                "work email, work email address, email (work), primary work email, email - primary work, \
                 business email, company email, corporate email, 工作邮箱, 企业邮箱, 公司邮箱",
                "email, email address, employee email, primary email, mail, \
                 邮箱, 邮箱地址, 电子邮箱, 电子邮件, 郵箱, 電子郵件",
            ],
            Self::Github => &[
                "github, github id, github login, github username, github user, github handle, github account, \
                 github账号, github用户名",
                "github url, github profile",
            ],
            Self::EmployeeNo => &[
                "employee no, employee number, employee num, employee code, emp no, staff no, staff number, \
                 personnel no, personnel number, 工号, 员工工号, 员工编号, 员工号, 人员编号, 工號, 員工編號",
            ],
            Self::Department => &[
                "department path, department full path, org path, 部门路径, 部门全路径, 完整部门",
                "department, department name, dept, dept name, 部门, 部门名称, 所属部门, 所在部门, 部門",
                "org unit, organizational unit, organisational unit, supervisory organization",
                "team, 团队",
            ],
            Self::Manager => &[
                "manager id, manager employee id, supervisor id, line manager id, reports to id, \
                 直属上级ID, 上级ID",
                MANAGER_NUMBER,
                "manager email, manager's email, supervisor email, line manager email, 直属上级邮箱, 上级邮箱",
                "manager, line manager, direct manager, reporting manager, supervisor, reports to, reporting to, \
                 直属上级, 直接上级, 直属领导, 直属主管, 直线经理, 汇报对象, 上级, 主管, 直屬主管",
                "manager name, supervisor name, 直属上级姓名, 上级姓名",
            ],
            Self::Status => &[
                "status, employee status, worker status, staff status, hr status, \
                 状态, 员工状态, 在职状态, 人员状态, 雇佣状态, 任职状态, 狀態, 在職狀態",
                IS_EMPLOYED,
                // Beside one of those above, as in BambooHR, this holds Full-Time or Contractor.
                "employment status",
                "position status, active status, work status, 工作状态",
            ],
            Self::HireDate => &[
                "hire date, date of hire, date hired, hired, hired on, join date, joining date, date of joining, \
                 date joined, join time, 入职日期, 入职时间, 入司日期, 入職日期, 到職日",
                "start date, employment start date",
                "original hire date",
            ],
            Self::TerminationDate => &[
                "termination date, date of termination, term date, leaving date, date of leaving, exit date, \
                 separation date, 离职日期, 离职时间, 離職日期",
                "end date, employment end date, last working day, last day, 最后工作日",
            ],
            Self::Title => &[
                "job title, 职位, 职位名称, 職位, 職稱",
                "business title, position title, 岗位, 岗位名称",
                "position, designation, 职务",
                // Beside one of the others, this is likely to hold Ms or Dr.
                "title",
            ],
            Self::EmploymentType => &[
                "employment type, 雇佣类型, 用工类型, 用工形式",
                "employee type, worker type, 员工类型, 人员类型",
                "contract type",
            ],
            Self::Location => &[
                "location, work location, office location, 工作地点, 办公地点, 工作地點",
                "office, site, 工作城市, 地点",
            ],
            Self::WeeklyHours => {
                &["weekly hours, hours per week, hours/week, scheduled weekly hours, standard weekly hours, \
                 每周工时, 周工时, 每周工作时长"]
            }
            Self::UpdatedAt => {
                &["updated at, updated, updated on, last updated, last modified, modified, modified at, \
                 last changed, 更新时间, 更新日期, 最后更新时间, 修改时间, 最后修改时间"]
            }
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Meaning {
    /// Recognises a header, also one that is marked as required or is in two languages (`姓名 Name`).
    pub(super) fn of(header: &str) -> Option<Self> {
        let header = word(&header.to_lowercase().replace("必填", "").replace("required", ""));
        MEANINGS.get(&header).copied().or_else(|| {
            let (english, chinese): (String, String) = header.chars().partition(char::is_ascii);
            let (english, chinese) = (MEANINGS.get(&english)?, MEANINGS.get(&chinese)?);
            let fields = (english.field, chinese.field);
            // `工号` is usually glossed as "Employee ID".
            (fields.0 == fields.1 || fields == (Field::Id, Field::EmployeeNo)).then_some(*chinese)
        })
    }
}

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| all_meanings().collect());

fn all_meanings() -> impl Iterator<Item = (String, Meaning)> {
    Field::ALL.into_iter().flat_map(|field| {
        let lists = field.headers().iter().enumerate();
        lists.flat_map(move |(rank, list)| words(list).map(move |word| (word, Meaning { field, rank })))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_is_recognised_by_its_own_name() {
        for field in Field::ALL {
            assert_eq!(Meaning::of(field.name()).map(|meaning| meaning.field), Some(field));
        }
    }

    #[test]
    fn no_header_has_two_meanings() {
        assert_eq!(all_meanings().count(), MEANINGS.len());
    }
}
