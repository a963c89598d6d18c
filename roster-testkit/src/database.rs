//! A database of a test's own, seen through another client than roster's.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use mysql_async::prelude::Queryable;
use rusqlite::types::ValueRef;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use url::Url;

/// Each table and its columns of times.
const CLOCKS: [(&str, &[&str]); 6] = [
    ("roster_employees", &["last_seen_at", "created_at", "updated_at"]),
    ("roster_groups", &["last_seen_at", "created_at", "updated_at"]),
    ("roster_employee_change_events", &["event_at", "created_at"]),
    ("roster_people", &[]),
    ("roster_person_history", &["changed_at"]),
    ("roster_sync_runs", &["started_at", "finished_at"]),
];

/// An empty database, which is removed when dropped. Its methods block, also inside an async test.
pub struct Database(Engine);

enum Engine {
    Sqlite(TempDir),
    Mysql { url: Url, name: String, session: Mutex<mysql_async::Conn> },
}

impl Database {
    /// An SQLite file that does not exist yet.
    pub fn sqlite() -> Self {
        Self(Engine::Sqlite(TempDir::new().expect("a temporary folder")))
    }

    /// A new database on the server that `ROSTER_TEST_MYSQL_URL` names.
    pub fn mysql() -> Self {
        let server = std::env::var("ROSTER_TEST_MYSQL_URL").expect("a server, as scripts/with-mysql starts");
        let mut url = Url::parse(&server).expect("a URL in ROSTER_TEST_MYSQL_URL");
        let options = mysql_async::OptsBuilder::from_opts(server.as_str()).prefer_socket(false);
        let session = Mutex::new(wait(mysql_async::Conn::new(options)).expect("a connection"));
        let name = format!("test_{:x}", RandomState::new().hash_one(()));
        url.set_path(&name);

        let set_up =
            format!("SET time_zone = '+00:00', lock_wait_timeout = 30; CREATE DATABASE {name}; USE {name}");
        let database = Self(Engine::Mysql { url, name, session });
        database.execute(&set_up);
        database
    }

    /// The URL at which roster finds the database.
    pub fn url(&self) -> String {
        match &self.0 {
            Engine::Sqlite(_) => format!("sqlite://{}", self.path().display()),
            Engine::Mysql { url, .. } => url.to_string(),
        }
    }

    /// The file of an SQLite database.
    pub fn path(&self) -> PathBuf {
        let Engine::Sqlite(folder) = &self.0 else { panic!("only SQLite has a file") };
        folder.path().join("roster.db")
    }

    /// Makes a MySQL account with `privileges` on this database, and gives the URL that signs in as it.
    pub fn account(&self, privileges: &str, password: &str) -> String {
        let Engine::Mysql { url, name, .. } = &self.0 else { panic!("only MySQL has accounts") };
        // MariaDB may have an anonymous account for localhost, which would win over one for any host.
        for host in ["%", "localhost"] {
            let user = format!("{name}@'{host}'");
            self.execute(&format!(
                "CREATE USER {user} IDENTIFIED BY '{password}'; GRANT {privileges} ON {name}.* TO {user}"
            ));
        }
        let mut url = url.clone();
        url.set_username(name).and(url.set_password(Some(password))).expect("a URL with a host");
        url.into()
    }

    /// Runs any number of statements.
    pub fn execute(&self, sql: &str) {
        match &self.0 {
            Engine::Sqlite(_) => self.open().execute_batch(sql).expect(sql),
            Engine::Mysql { session, .. } => {
                wait(session.lock().expect("a session").query_drop(sql)).expect(sql)
            }
        }
    }

    /// Runs one query, and gives each row as its cells joined by ` | `.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let rows: Vec<Vec<Option<String>>> = match &self.0 {
            Engine::Sqlite(_) => {
                let connection = self.open();
                let mut statement = connection.prepare(sql).expect(sql);
                let width = statement.column_count();
                let rows =
                    statement.query_map([], |row| (0..width).map(|at| row.get_ref(at).map(text)).collect());
                rows.and_then(Iterator::collect).expect(sql)
            }
            Engine::Mysql { session, .. } => {
                let cells =
                    |row: mysql_async::Row| row.unwrap().into_iter().map(mysql_async::from_value).collect();
                wait(session.lock().expect("a session").query_map(sql, cells)).expect(sql)
            }
        };
        let shown = |row: Vec<Option<String>>| {
            Vec::from_iter(row.into_iter().map(|cell| cell.unwrap_or("NULL".into())))
        };
        rows.into_iter().map(|row| shown(row).join(" | ")).collect()
    }

    /// Repeats a query until it gives a row.
    pub fn wait_for(&self, sql: &str) -> String {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(row) = self.query(sql).pop() {
                return row;
            }
            assert!(Instant::now() < deadline, "no row came for {sql}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Every row of every table but the log of runs.
    pub fn dump(&self) -> Vec<String> {
        CLOCKS[..5]
            .iter()
            .flat_map(|(table, _)| self.query(&format!("SELECT * FROM {table} ORDER BY 1, 2")))
            .collect()
    }

    /// Moves every stored time back, as if `hours` had gone by.
    pub fn let_pass(&self, hours: u32) {
        for (table, columns) in CLOCKS.into_iter().filter(|(_, columns)| !columns.is_empty()) {
            let earlier = columns.iter().map(|column| match self.0 {
                Engine::Sqlite(_) => format!("{column} = datetime({column}, '-{hours} hours')"),
                Engine::Mysql { .. } => format!("{column} = {column} - INTERVAL {hours} HOUR"),
            });
            self.execute(&format!("UPDATE {table} SET {}", earlier.collect::<Vec<_>>().join(", ")));
        }
    }

    fn open(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path()).expect("an SQLite file")
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Engine::Mysql { name, session, .. } = &mut self.0
            && let Ok(session) = session.get_mut()
        {
            let sql = format!(
                "UNLOCK TABLES; DROP DATABASE {name}; DROP USER IF EXISTS {name}@'%', {name}@localhost"
            );
            // A second panic would abort the whole run of tests.
            wait(session.query_drop(sql)).ok();
        }
    }
}

fn text(value: ValueRef<'_>) -> Option<String> {
    match value {
        ValueRef::Null => None,
        ValueRef::Integer(number) => Some(number.to_string()),
        ValueRef::Real(number) => Some(number.to_string()),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
    }
}

/// Waits on another thread, since the caller's may belong to a runtime.
fn wait<T: Send>(future: impl Future<Output = T> + Send) -> T {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime"));
    std::thread::scope(|scope| scope.spawn(|| RUNTIME.block_on(future)).join()).expect("no panic")
}
