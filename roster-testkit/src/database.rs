//! A database of a test's own, seen through another client than roster's.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use mysql_async::prelude::Queryable;
use rusqlite::types::ValueRef;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio_postgres::{NoTls, SimpleQueryMessage};
use url::Url;

/// An empty database, which is removed when dropped. Its methods block, also inside an async test.
pub struct Database(Engine);

enum Engine {
    Sqlite(TempDir),
    Server { url: Url, name: String, client: Client },
}

enum Client {
    Mysql(Mutex<mysql_async::Conn>),
    Postgres(Box<tokio_postgres::Client>),
}

impl Database {
    /// An SQLite file that does not exist yet.
    pub fn sqlite() -> Self {
        Self(Engine::Sqlite(TempDir::new().expect("a temporary folder")))
    }

    /// A new database on the server that `ROSTER_TEST_MYSQL_URL` names.
    pub fn mysql() -> Self {
        let (server, url, name) = new_place("ROSTER_TEST_MYSQL_URL");
        let options = mysql_async::OptsBuilder::from_opts(server.as_str()).prefer_socket(false);
        let client = Client::Mysql(Mutex::new(wait(mysql_async::Conn::new(options)).expect("a connection")));
        let set_up =
            format!("SET time_zone = '+00:00', lock_wait_timeout = 30; CREATE DATABASE {name}; USE {name}");
        let database = Self(Engine::Server { url, name, client });
        database.execute(&set_up);
        database
    }

    /// A new database on the server that `ROSTER_TEST_POSTGRES_URL` names.
    pub fn postgres() -> Self {
        let (server, url, name) = new_place("ROSTER_TEST_POSTGRES_URL");
        let open = |url: &str| wait(connect(url)).expect("a connection");
        wait(open(&server).batch_execute(&format!("CREATE DATABASE {name}"))).expect("a database");
        let client = Client::Postgres(open(url.as_str()).into());
        let database = Self(Engine::Server { url, name, client });
        database.execute("SET TIME ZONE 'UTC'; SET lock_timeout = '30s'");
        database
    }

    /// The URL at which roster finds the database.
    pub fn url(&self) -> String {
        match &self.0 {
            Engine::Sqlite(_) => format!("sqlite://{}", self.path().display()),
            Engine::Server { url, .. } => url.to_string(),
        }
    }

    /// The file of an SQLite database.
    pub fn path(&self) -> PathBuf {
        let Engine::Sqlite(folder) = &self.0 else { panic!("only SQLite has a file") };
        folder.path().join("roster.db")
    }

    /// Makes an account with `privileges` on every table, and gives the URL that signs in as it.
    pub fn account(&self, privileges: &str, password: &str) -> String {
        self.sign_up(password, |client, name, user| match client {
            Client::Mysql(_) => format!("GRANT {privileges} ON {name}.* TO {user}"),
            Client::Postgres(_) => format!(
                "GRANT {privileges} ON ALL TABLES IN SCHEMA public TO {user};
                 ALTER DEFAULT PRIVILEGES GRANT {privileges} ON TABLES TO {user}"
            ),
        })
    }

    /// Makes an account that may read only these tables, and gives the URL that signs in as it.
    pub fn reader(&self, tables: &[&str]) -> String {
        self.sign_up("secret", |_, _, user| {
            Vec::from_iter(tables.iter().map(|table| format!("GRANT SELECT ON {table} TO {user}"))).join(";")
        })
    }

    /// The account has the database's name. `grants` is given that, and the account as SQL writes it.
    fn sign_up(&self, password: &str, grants: impl Fn(&Client, &str, &str) -> String) -> String {
        let Engine::Server { url, name, client } = &self.0 else { panic!("only a server has accounts") };
        let (users, with) = match client {
            // MariaDB may have an anonymous account for localhost, which would win over one for any host.
            Client::Mysql(_) => (vec![format!("{name}@'%'"), format!("{name}@localhost")], "IDENTIFIED BY"),
            Client::Postgres(_) => (vec![name.clone()], "PASSWORD"),
        };
        for user in users {
            self.execute(&format!("CREATE USER {user} {with} '{password}'; {}", grants(client, name, &user)));
        }
        let mut url = url.clone();
        url.set_username(name).and(url.set_password(Some(password))).expect("a URL with a host");
        url.into()
    }

    /// Runs any number of statements.
    pub fn execute(&self, sql: &str) {
        match self.client() {
            None => self.open().execute_batch(sql).expect(sql),
            Some(Client::Mysql(client)) => wait(client.lock().expect("a client").query_drop(sql)).expect(sql),
            Some(Client::Postgres(client)) => wait(client.batch_execute(sql)).expect(sql),
        }
    }

    /// Runs one query, and gives each row as its cells joined by ` | `.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let rows: Vec<Vec<Option<String>>> = match self.client() {
            None => {
                let connection = self.open();
                let mut statement = connection.prepare(sql).expect(sql);
                let width = statement.column_count();
                let rows =
                    statement.query_map([], |row| (0..width).map(|at| row.get_ref(at).map(text)).collect());
                rows.and_then(Iterator::collect).expect(sql)
            }
            Some(Client::Mysql(client)) => {
                let cells =
                    |row: mysql_async::Row| row.unwrap().into_iter().map(mysql_async::from_value).collect();
                wait(client.lock().expect("a client").query_map(sql, cells)).expect(sql)
            }
            Some(Client::Postgres(client)) => {
                let cells = |message| match message {
                    SimpleQueryMessage::Row(row) => {
                        Some((0..row.len()).map(|at| row.get(at).map(str::to_owned)).collect())
                    }
                    _ => None,
                };
                wait(client.simple_query(sql)).expect(sql).into_iter().filter_map(cells).collect()
            }
        };
        let shown = |row: Vec<Option<String>>| {
            Vec::from_iter(row.into_iter().map(|cell| cell.unwrap_or("NULL".into())))
        };
        rows.into_iter().map(|row| shown(row).join(" | ")).collect()
    }

    /// Runs SQL on an SQLite connection that stays open, with its locks, until the result is dropped.
    pub fn hold(&self, sql: &str) -> impl Sized + use<> {
        let connection = self.open();
        connection.execute_batch(sql).expect(sql);
        connection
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
        let of_server = |schema| {
            format!(
                "SELECT table_name, column_name FROM information_schema.columns
                 JOIN information_schema.tables USING (table_schema, table_name)
                 WHERE table_schema = {schema} AND table_type = 'BASE TABLE' ORDER BY ordinal_position"
            )
        };
        let sql = match self.client() {
            None => "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'".into(),
            Some(Client::Mysql(_)) => of_server("DATABASE()"),
            Some(Client::Postgres(_)) => of_server("CURRENT_SCHEMA()"),
        };
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for row in self.query(&sql).iter().filter(|row| row.starts_with("roster_")) {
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

    fn client(&self) -> Option<&Client> {
        match &self.0 {
            Engine::Sqlite(_) => None,
            Engine::Server { client, .. } => Some(client),
        }
    }

    fn open(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path()).expect("an SQLite file")
    }
}

/// Errors are passed over, since a second panic would abort the whole run of tests.
impl Drop for Database {
    fn drop(&mut self) {
        match &mut self.0 {
            Engine::Sqlite(_) => {}
            Engine::Server { name, client: Client::Mysql(client), .. } => {
                let sql = format!(
                    "UNLOCK TABLES; DROP DATABASE {name}; DROP USER IF EXISTS {name}@'%', {name}@localhost"
                );
                wait(client.get_mut().unwrap_or_else(PoisonError::into_inner).query_drop(sql)).ok();
            }
            Engine::Server { name, client: Client::Postgres(_), .. } => {
                let Ok(server) = wait(connect(&server_url("ROSTER_TEST_POSTGRES_URL"))) else { return };
                wait(server.batch_execute(&format!("DROP DATABASE {name} WITH (FORCE)"))).ok();
                wait(server.batch_execute(&format!("DROP USER IF EXISTS {name}"))).ok();
            }
        }
    }
}

fn server_url(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set; scripts/test sets it"))
}

/// The server's URL, that of a database which is not there yet, and its name.
fn new_place(variable: &str) -> (String, Url, String) {
    let (server, name) = (server_url(variable), format!("test_{:x}", RandomState::new().hash_one(())));
    let mut url = Url::parse(&server).expect("a server's URL");
    url.set_path(&name);
    (server, url, name)
}

async fn connect(url: &str) -> Result<tokio_postgres::Client, tokio_postgres::Error> {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
    tokio::spawn(connection);
    Ok(client)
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
