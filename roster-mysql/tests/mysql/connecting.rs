//! TLS and credentials.

use std::error::Error;
use std::path::PathBuf;

use roster_core::Reader;
use roster_mysql::MysqlStore;
use roster_testkit::Database;

fn ca(name: &str) -> PathBuf {
    let ca = std::env::var("ROSTER_TEST_MYSQL_CA").expect("the CA that scripts/with-mysql makes");
    PathBuf::from(ca).with_file_name(name)
}

/// An account that the server admits only over TLS.
fn tls_only(database: &Database) -> String {
    let url = database.account("SELECT", "hunter2");
    let user = &database.query("SELECT DATABASE()")[0];
    database.execute(&format!("ALTER USER {user}@'%', {user}@localhost REQUIRE SSL"));
    url
}

async fn failure(store: MysqlStore) -> String {
    let error = store.exists().await.unwrap_err();
    format!("{error}: {}", error.source().unwrap())
}

#[tokio::test]
#[ignore = "needs a MySQL server with TLS"]
async fn mysql_tls_is_used_with_a_ca_from_the_url_or_beside_it() {
    let database = Database::mysql();
    let url = tls_only(&database);
    assert!(failure(MysqlStore::new(&url).unwrap()).await.contains("Access denied"));

    MysqlStore::new(&url).unwrap().with_ca_file(ca("ca.pem")).exists().await.unwrap();
    let in_url = MysqlStore::new(&format!("{url}?ssl_ca={}", ca("ca.pem").display())).unwrap();
    in_url.with_ca_file(ca("other-ca.pem")).exists().await.unwrap();
}

#[tokio::test]
#[ignore = "needs a MySQL server with TLS"]
async fn mysql_tls_is_refused_with_the_wrong_ca_or_name() {
    let database = Database::mysql();
    let url = tls_only(&database);
    let with = |query: &str, name| MysqlStore::new(&format!("{url}{query}")).unwrap().with_ca_file(ca(name));

    assert!(failure(with("", "other-ca.pem")).await.contains("UnknownIssuer"));
    assert!(failure(with("?ssl_server_name=other.example", "ca.pem")).await.contains("not valid for name"));
    assert!(failure(with("", "missing.pem")).await.contains("missing.pem"));
    assert!(failure(with("?ssl_mode=REQUIRED", "other-ca.pem")).await.contains("UnknownIssuer"));
    MysqlStore::new(&format!("{url}?ssl_mode=REQUIRED")).unwrap().exists().await.unwrap();
}

#[tokio::test]
#[ignore = "needs a MySQL server"]
async fn a_password_is_never_shown() {
    let database = Database::mysql();
    let store =
        MysqlStore::new(&database.account("SELECT", "hunter2").replace("hunter2", "hunter3")).unwrap();
    let shown = format!("{store:?} {}", failure(store.clone()).await);
    assert!(shown.contains("Access denied") && !shown.contains("hunter"), "{shown}");
}
