//! What other systems call things. This is only data, which `roster headers` prints.
//!
//! Lists are separated by commas, and compared as [`word`](roster_table::text::word)s.

use roster_core::Status::{self, Active, OnLeave, Pending, Terminated};

use self::Holds::{
    Account, AccountControl, EmployeeNumbers, FamilyNameFirst, Ids, Level, NameOrPart, Plain, SignIns, Words,
    WorkAddresses,
};
use super::field::Field::{self, *};

/// What a header says about the cells under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Plain,
    /// `Okafor, Ada`.
    FamilyNameFirst,
    /// Only a part of the name, if the other part is in a column of its own and not in this one.
    NameOrPart,
    /// Addresses that are known to be the company's own, and not private ones.
    WorkAddresses,
    /// Names to sign in with, which are addresses only at a domain that has mail.
    SignIns,
    /// One level of a department's path. The `#` in its header stands for the level's number.
    Level,
    Ids,
    EmployeeNumbers,
    /// Statuses, with words that mean something only here.
    Words(StatusWords),
    /// The same of an account, which says less than a word on the employment.
    Account(StatusWords),
    /// Active Directory's flags.
    AccountControl,
}

pub(super) type StatusWords = &'static [(Status, &'static str)];

/// For each field, the most telling headers come first. Two from one line are rivals.
///
/// A header that is added for `Id` or `EmployeeNo` could change the id column of a file whose columns are not
/// stored yet, and so double its roster. Add it for `AccountId`.
#[rustfmt::skip]
pub(super) const HEADERS: &[(Field, Holds, &str)] = &[
    (Id, Plain, "id, employee id, emp id, ee id, staff id, worker id, person id, associate id, 员工ID, 人员ID"),
    (Id, Plain, "user id, 用户ID"),
    (Name, NameOrPart, "name, full name, employee name, staff name, worker name, 姓名, 员工姓名, 員工姓名"),
    (Name, Plain, "display name, 中文名, 中文姓名"),
    (Name, NameOrPart, "legal name, full legal name, 名字"),
    (Name, Plain, "worker, preferred full name"),
    (Name, FamilyNameFirst, "last name / first name, last / first name, name (last / first), payroll name"),
    (Name, Plain, "first name / last name, cn"),
    (FirstName, Plain, "first name, given name, forename, 名"),
    (FirstName, Plain, "legal first name, name.givenName, payroll first name"),
    (LastName, Plain, "last name, family name, surname, 姓"),
    (LastName, Plain, "legal last name, name.familyName, payroll last name, sn"),
    (PreferredName, Plain, "preferred name, preferred first name, preferred or chosen first name, nickname, known as"),
    (EnName, Plain, "en name, english name, name (english), name (en), 英文名, 英文姓名"),
    (Email, WorkAddresses, "business email, company email, corporate email, 企业邮箱, 公司邮箱"),
    (Email, WorkAddresses, "work email, work email address, email (work), primary work email, email - primary work, 工作邮箱"),
    (Email, Plain, "email, email address, employee email, primary email, mail, 邮箱, 邮箱地址, 电子邮箱, 电子邮件, 郵箱, 電子郵件"),
    (Email, WorkAddresses, "work contact: work email, business email address, primary email address, primary smtp address"),
    (Email, SignIns, "user principal name, upn"),
    (Github, Plain, "github, github id, github login, github username, github user, github handle, github account, \
                     github账号, github用户名"),
    (Github, Plain, "github url, github profile"),
    (Github, Plain, "github name, github link, gh login, gh username, gh handle"),
    (EmployeeNo, Plain, "employee no, employee number, employee num, employee code, emp no, staff no, staff number, \
                         personnel no, personnel number, 工号, 员工工号, 员工编号, 员工号, 人员编号, 工號, 員工編號"),
    (AccountId, Plain, "account id, object id, object guid, okta id, 员工UserID, 账号, 帐号"),
    (AccountId, Plain, "emp number, emp code, payroll number, payroll id, worker number"),
    (AccountName, Plain, "account name, distinguished name, dn, sam account name, username, login"),
    (AccountType, Plain, "account type, user type, member type, object class"),
    (Department, Plain, "department path, department full path, org path, 部门路径, 部门全路径, 完整部门"),
    (Department, Plain, "department, department name, dept, dept name, 部门, 部门名称, 所属部门, 所在部门, 部門"),
    (Department, Plain, "org unit, organizational unit, organisational unit, supervisory organization"),
    (Department, Plain, "team, 团队"),
    (Department, Level, "department #, department level #, level # department, dept level #, org level #, level #, \
                         #级部门, 部门#"),
    (Department, Plain, "home department description, department description, departments, 主部门"),
    (Department, Plain, "org unit path, home department"),
    (DepartmentId, Plain, "department id, dept id, 部门ID, 主部门ID"),
    (Manager, Ids, "manager id, manager employee id, supervisor id, line manager id, reports to id, 直属上级ID, 上级ID"),
    (Manager, EmployeeNumbers, "manager employee number, manager employee no, manager number, manager no, \
                                supervisor employee number, supervisor number, 直属上级工号, 直接上级工号, 上级工号, 主管工号"),
    (Manager, Plain, "manager email, manager's email, supervisor email, line manager email, 直属上级邮箱, 上级邮箱"),
    (Manager, Ids, "reports to associate id, manager user id, direct manager user id, 直属主管UserID, 直属主管工号"),
    (Manager, Plain, "manager, line manager, direct manager, reporting manager, supervisor, reports to, reporting to, \
                      直属上级, 直接上级, 直属领导, 直属主管, 直线经理, 汇报对象, 上级, 主管, 直屬主管"),
    (Manager, Plain, "manager name, supervisor name, 直属上级姓名, 上级姓名"),
    (Manager, Plain, "reports to email, manager upn, manager user principal name"),
    (Manager, Plain, "reports to name, reports to legal name, immediate supervisor, immediate manager, \
                      direct supervisor, worker's manager, manager display name"),
    (ManagerFirstName, Plain, "manager first name, manager's first name, supervisor first name"),
    (ManagerLastName, Plain, "manager last name, manager's last name, manager surname, supervisor last name"),
    (Status, Words(LIFECYCLE), "lifecycle status"),
    (Status, Plain, "status, employee status, worker status, staff status, hr status, \
                     状态, 员工状态, 在职状态, 人员状态, 雇佣状态, 任职状态, 狀態, 在職狀態"),
    (Status, Words(YES_IS_EMPLOYED), "active, is active, employed, is employed, 是否在职"),
    // Beside one of those above, as in BambooHR, this holds only the kind of contract.
    (Status, Words(&[(Active, CONTRACTS)]), "employment status"),
    (Status, Words(YES_IS_EMPLOYED), "position status, active status, work status, 工作状态"),
    (Status, Words(YES_IS_GONE), "terminated, is terminated, termd, inactive, 是否离职"),
    (Status, Account(&[(Terminated, "suspended")]), "status [read only]"),
    (Status, Account(ACCOUNT), "account status, user status, okta user status, 账号状态, 帐号状态"),
    (Status, Account(YES_IS_EMPLOYED), "enabled, is enabled, account enabled, activated"),
    (Status, Account(YES_IS_GONE), "block credential, sign-in blocked, disabled, account disabled, deactivated, \
                                    suspended, 禁用状态, 是否禁用"),
    (Status, Words(YES_IS_GONE), "archived"),
    (Status, AccountControl, "user account control"),
    (HireDate, Plain, "hire date, date of hire, date hired, hired, hired on, join date, joining date, date of joining, \
                       date joined, join time, 入职日期, 入职时间, 入司日期, 入職日期, 到職日"),
    (HireDate, Plain, "start date, employment start date"),
    (HireDate, Plain, "original hire date"),
    (HireDate, Plain, "hire/rehire date, employee hire date"),
    (TerminationDate, Plain, "termination date, date of termination, term date, leaving date, date of leaving, exit date, \
                              separation date, 离职日期, 离职时间, 離職日期"),
    (TerminationDate, Plain, "end date, employment end date, last working day, last day, 最后工作日"),
    (TerminationDate, Plain, "date terminated, terminated on, date of exit, date left, employee leave date time"),
    (TerminationDate, Plain, "last day of work, last day worked"),
    (EffectiveDate, Plain, "effective date, date effective, effective from, effective on, effective as of, \
                            生效日期, 生效时间, 生效日"),
    (EffectiveDate, Plain, "job effective date, position effective date, effective start date, transfer date, \
                            异动生效日期, 异动日期, 调动日期"),
    (Title, Plain, "job title, 职位, 职位名称, 職位, 職稱"),
    (Title, Plain, "business title, position title, 岗位, 岗位名称"),
    (Title, Plain, "position, designation, 职务"),
    (Title, Plain, "employee title, job title description"),
    // Beside one of the others, this is likely to hold Ms or Dr.
    (Title, Plain, "title"),
    (EmploymentType, Plain, "employment type, 雇佣类型, 用工类型, 用工形式"),
    (EmploymentType, Plain, "employee type, worker type, 员工类型, 人员类型"),
    (EmploymentType, Plain, "contract type"),
    (EmploymentType, Plain, "worker category description"),
    (Location, Plain, "location, work location, office location, 工作地点, 办公地点, 工作地點"),
    (Location, Plain, "office, site, 工作城市, 地点"),
    (Location, Plain, "location description, physical delivery office name"),
    (WeeklyHours, Plain, "weekly hours, hours per week, hours/week, scheduled weekly hours, standard weekly hours, \
                          每周工时, 周工时, 每周工作时长"),
    (UpdatedAt, Plain, "updated at, updated, updated on, last updated, last modified, modified, modified at, \
                        last changed, 更新时间, 更新日期, 最后更新时间, 修改时间, 最后修改时间"),
];

/// The words that mean the same under every header.
#[rustfmt::skip]
pub(super) const STATUSES: StatusWords = &[
    (Active, "active, employed, current, working, active employee, probation, on probation, probationary, \
              notice period, serving notice, enabled, provisioned, pending user action, recovery, password reset, \
              password expired, locked out, a - active, 在职, 在職, 在岗, 正式, 已转正, 转正, 试用, 试用期, 实习, 已入职, 待离职, \
              启用, 已启用, 未禁用"),
    (OnLeave, "on leave, leave, leave of absence, loa, paid leave, unpaid leave, parental leave, maternity leave, \
               paternity leave, sick leave, medical leave, garden leave, l - leave, sabbatical, furlough, furloughed, suspended, \
               休假, 休假中, 请假, 长假, 产假, 陪产假, 育儿假, 病假, 停薪留职, 留職停薪, 停职"),
    (Pending, "pending, pre-hire, pre-boarding, pre-start, onboarding, future hire, future start, future, not started, \
               offer accepted, staged, 待入职, 未入职, 预入职, 待入職"),
    (Terminated, "terminated, voluntarily terminated, involuntarily terminated, terminated for cause, terminated - voluntary, \
                  terminated - involuntary, t - terminated, inactive, resigned, \
                  left, leaver, former, former employee, ex-employee, exited, departed, separated, dismissed, laid off, \
                  offboarded, retired, deceased, disabled, deactivated, deprovisioned, archived, deleted, blocked, \
                  离职, 已离职, 離職, 已離職, 辞职, 辞退, 解聘, 退休, 已退休, 禁用, 已禁用, 停用, 已停用"),
];

/// Stands for an empty cell in a list of status words.
pub(super) const BLANK: &str = "(blank)";

pub(super) const YES_IS_EMPLOYED: StatusWords =
    &[(Active, "yes, y, true, 1, 是"), (Terminated, "no, n, false, 0, 否")];
pub(super) const YES_IS_GONE: StatusWords =
    &[(Active, "no, n, false, 0, 否, 正常, (blank)"), (Terminated, "yes, y, true, 1, 是, suspended")];
const LIFECYCLE: StatusWords = &[(Pending, "hired")];
const ACCOUNT: StatusWords = &[
    (Active, "normal, activated, not activated, 正常, 已激活, 未激活"),
    (OnLeave, "frozen, 暂停, 已暂停, 冻结, 已冻结"),
    (Pending, "not joined, 未加入, 待加入"),
    (Terminated, "已退出"),
];

/// The words for a leaver that are about their account, under any header.
pub(super) const CLOSED_ACCOUNT: &str =
    "disabled, deactivated, deprovisioned, deleted, blocked, 禁用, 已禁用, 停用, 已停用";

/// A leaver may keep one of these, so it yields to a termination date.
pub(super) const CONTRACTS: &str = "full-time, part-time, regular, permanent, regular full-time, regular part-time, \
     temporary, fixed-term, seasonal, casual, contract, contractor, intern";

/// Parts of a header that is not listed, but seems to be about leaving.
pub(super) const ABOUT_LEAVING: &str = "terminat, inactiv, deactiv, disabl, block, suspend, archiv, delet, left, \
     leaver, leaving, exit, resign, separat, offboard, former, attrition, departed, departure, dismiss, retired, \
     unemploy, ex-employ, 离职, 離職, 禁用, 停用";
/// Parts that say so only above dates.
pub(super) const ABOUT_AN_END: &str =
    "end, until, finish, final, last day, last work, lwd, leave, term, retire, reliev, austritt, 结束, 终止";
/// Words that turn a header's question round.
pub(super) const NEGATIONS: [&str; 4] = ["not", "no", "non", "never"];
/// Parts of a header that seems to be about being employed.
pub(super) const ABOUT_WORKING: &str = "active, enabl, employed, current, status, 在职, 在職, 启用";

/// The values of `account_type` that are not people of the company.
pub(super) const NOT_STAFF: &str = "guest, computer, contact, group, container, organizational unit, room mailbox, \
     equipment mailbox, shared mailbox";
/// What Microsoft puts in a guest's sign-in name.
pub(super) const GUEST_MARK: &str = "#EXT#@";

/// Departments whose `/` starts no level.
pub(super) const NAMES_WITH_A_SLASH: &str =
    "IT/IS, IS/IT, UI/UX, UX/UI, QA/QC, AI/ML, CI/CD, A/P, A/R, AP/AR, I/O, 24/7";
/// A file that has this header parts the levels of a path with this text.
pub(super) const SEPARATORS: &[(&str, &str)] = &[("员工UserID", "-")];

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use roster_table::text::word;

    use super::*;

    #[test]
    fn no_header_or_status_word_has_two_meanings() {
        let headers = HEADERS.iter().map(|&(.., list)| list).collect();
        let statuses = STATUSES.iter().map(|&(_, list)| list).collect();
        for lists in [headers, statuses] as [Vec<_>; 2] {
            let mut seen = HashSet::new();
            for text in lists.iter().flat_map(|list| list.split(',')) {
                assert!(seen.insert(word(text)), "{text} is listed twice");
            }
        }
    }
}
