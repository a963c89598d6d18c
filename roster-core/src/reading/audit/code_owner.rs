//! Whether somebody whom a CODEOWNERS file names can still review.

use crate::{Answer, Employee, MatchKind, Time, Timeline, Verdict};

/// What an owner in a CODEOWNERS file is today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeOwner<'a> {
    /// Somebody who is staying, or a label that an alias accounts for.
    Sound,
    /// A team or a role of the forge, whose members the roster does not know.
    Team,
    /// Neither `@name` nor an address, so GitHub ignores its whole line.
    Invalid,
    /// Nobody's login, address or alias.
    Unknown,
    /// It fits several people.
    Ambiguous,
    /// Somebody who has left or, while their row is active, is [`leaving`](Employee::leaving).
    Leaver {
        /// Their row.
        employee: &'a Employee,
        /// When they left.
        left_at: Option<Time>,
        /// The nearest manager above them who is staying.
        successor: Option<&'a Employee>,
    },
}

impl Timeline {
    /// Judges `owner`, as a CODEOWNERS file of GitHub or GitLab writes it.
    pub fn code_owner(&self, owner: &str) -> CodeOwner<'_> {
        let is_alias = |answer: &Answer| answer.verdict == Verdict::Match(MatchKind::Alias);
        // An alias counts with or without the `@`.
        let forms = [owner, owner.trim_start_matches('@')].map(|label| self.resolve(label, None));
        // GitLab writes a role as `@@maintainer`.
        let is_team = owner.starts_with("@@") || owner.starts_with('@') && owner.contains('/');
        let answer = match forms.into_iter().find(is_alias) {
            _ if !owner.contains('@') => return CodeOwner::Invalid,
            Some(answer) => answer,
            None if is_team => return CodeOwner::Team,
            None => forms[0],
        };

        let (today, is_staying) = (self.today(), |row: &Employee| row.is_active && !row.leaving);
        match (answer.verdict, answer.employee.and_then(|id| today.employee(id))) {
            (Verdict::None, _) => CodeOwner::Unknown,
            (Verdict::Ambiguous, _) => CodeOwner::Ambiguous,
            (_, Some(employee)) if !is_staying(employee) => CodeOwner::Leaver {
                employee,
                left_at: self.left_at(employee.id, None),
                successor: today.managers_of(employee).find(|manager| is_staying(manager)),
            },
            _ => CodeOwner::Sound,
        }
    }
}
