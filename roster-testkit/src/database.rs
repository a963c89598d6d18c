//! A database of a test's own, seen through another client than roster's.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use mysql_async::prelude::Queryable;
use rusqlite::types::ValueRef;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use url::Url;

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

    /// Each of roster's tables and its columns, as the database lists them.
    pub fn tables(&self) -> BTreeMap<String, Vec<String>> {
        let sql = match self.0 {
            Engine::Sqlite(_) => {
                "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
            }
            Engine::Mysql { .. } => {
                "SELECT table_name, column_name FROM information_schema.columns
                 JOIN information_schema.tables USING (table_schema, table_name)
                 WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'"
            }
        };
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for row in self.query(sql).iter().filter(|row| row.starts_with("roster_")) {
            let (table, column) = row.split_once(" | ").expect("two cells");
            tables.entry(table.to_owned()).or_default().push(column.to_owned());
        }
        tables
    }

    /// Every row of every table but the log of runs.
    pub fn dump(&self) -> Vec<String> {
        let tables = self.tables().into_keys().filter(|table| table != "roster_sync_runs");
        tables.flat_map(|table| self.query(&format!("SELECT * FROM {table} ORDER BY 1, 2"))).collect()
    }

    /// Moves every stored time back, as if `hours` had gone by. The two ends of time stay.
    pub fn let_pass(&self, hours: u32) {
        let shift = |column: &String| {
            let earlier = match self.0 {
                Engine::Sqlite(_) => format!("datetime({column}, '-{hours} hours')"),
                _ => format!("{column} - INTERVAL '{hours}' HOUR"),
            };
            format!(
                "{column} = CASE WHEN {column} BETWEEN '1971-01-01' AND '9000-01-01' THEN {earlier} ELSE {column} END"
            )
        };
        for (table, columns) in self.tables() {
            let shifts = Vec::from_iter(columns.iter().filter(|column| column.ends_with("_at")).map(shift));
            if !shifts.is_empty() {
                self.execute(&format!("UPDATE {table} SET {}", shifts.join(", ")));
            }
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
