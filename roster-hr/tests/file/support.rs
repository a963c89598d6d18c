use roster_core::{Fetch, PersonRecord, Request, Source, SourceError};
use roster_hr::file::{FileOption, FileSettings, FileSource};

/// Fetches from a file of these bytes, with options as the command line takes them.
pub(crate) fn try_fetch(bytes: impl AsRef<[u8]>, options: &[(&str, &str)]) -> Result<Fetch, SourceError> {
    try_fetch_with(bytes, options, &Request::default())
}

pub(crate) fn try_fetch_with(
    bytes: impl AsRef<[u8]>,
    options: &[(&str, &str)],
    request: &Request,
) -> Result<Fetch, SourceError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut settings = FileSettings::new(file.path());
    for &(option, value) in options {
        match option {
            "--map" if value.is_empty() => settings.cleared.push(FileOption::Map),
            "--exclude" if value.is_empty() => settings.cleared.push(FileOption::Exclude),
            "--map" => settings.columns.push(value.parse().unwrap()),
            "--status" => settings.statuses.push(value.parse().unwrap()),
            "--date-format" => settings.date_format = Some(value.parse().unwrap()),
            "--encoding" => settings.encoding = Some(value.parse().unwrap()),
            "--sheet" => settings.sheet = Some(value.to_owned()),
            "--department-separator" => settings.department_separator = Some(value.parse().unwrap()),
            "--exclude" => settings.exclusions.patterns.push(value.to_owned()),
            "--require-employee-number" => settings.exclusions.require_employee_number = true,
            _ => panic!("{option} is not an option"),
        }
    }
    run_with(settings, request)
}

pub(crate) fn run(settings: FileSettings) -> Result<Fetch, SourceError> {
    run_with(settings, &Request::default())
}

fn run_with(settings: FileSettings, request: &Request) -> Result<Fetch, SourceError> {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(FileSource::new(settings)?.fetch_with(request))
}

#[track_caller]
pub(crate) fn fetch(bytes: impl AsRef<[u8]>) -> Fetch {
    try_fetch(bytes, &[]).unwrap()
}

#[track_caller]
pub(crate) fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    assert_says(try_fetch(bytes, &[]).unwrap_err(), parts);
}

#[track_caller]
pub(crate) fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

pub(crate) fn ids(fetch: &Fetch) -> Vec<&str> {
    fetch.people.iter().map(|person| person.id.as_str()).collect()
}

/// One field of each person, with `-` for none.
pub(crate) fn each<T: ToString>(fetch: &Fetch, field: impl Fn(PersonRecord) -> Option<T>) -> Vec<String> {
    let values = fetch.people.iter().cloned().map(field);
    values.map(|value| value.map_or("-".to_owned(), |value| value.to_string())).collect()
}

/// The names of a person's department and those above it, top first, or `-`.
pub(crate) fn group(fetch: &Fetch, person: &PersonRecord) -> String {
    let find =
        |id: &Option<String>| fetch.departments.iter().find(|department| Some(&department.id) == id.as_ref());
    let upwards =
        std::iter::successors(find(&person.department_id), |department| find(&department.parent_id));
    let names = upwards.map(|department| department.name.clone().unwrap());
    names.reduce(|below, name| format!("{name} > {below}")).unwrap_or("-".into())
}

pub(crate) fn hire_dates(fetch: &Fetch) -> Vec<String> {
    each(fetch, |person| Some(person.hired_at?.date_naive()))
}

pub(crate) fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
