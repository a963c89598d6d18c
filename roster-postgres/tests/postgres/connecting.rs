//! TLS and credentials.

use std::error::Error;
use std::path::Path;

use roster_core::Reader;
use roster_postgres::PostgresStore;
use roster_testkit::Database;

/// Whether the connection is encrypted, or why there is none. `CERTS` is the folder of the certificates.
async fn connect(url: &str, query: &str, database: &Database) -> Result<bool, String> {
    let ca = std::env::var("ROSTER_TEST_POSTGRES_CA").expect("the CA that scripts/with-postgres makes");
    let query = query.replace("CERTS", Path::new(&ca).parent().unwrap().to_str().unwrap());
    let store = PostgresStore::new(&format!("{url}?{query}")).unwrap();
    if let Err(error) = store.exists().await {
        let chain = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        return Err(chain.fold(format!("{store:?}"), |all, error| format!("{all}: {error}")));
    }
    let latest = "SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
        WHERE datname = current_database() AND application_name = 'roster' ORDER BY backend_start DESC LIMIT 1";
    Ok(database.query(latest) == ["t"])
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server with TLS"]
async fn postgres_tls_is_used_and_checked_as_the_mode_says() {
    let database = Database::postgres();
    let url = database.account("SELECT", "hunter2");
    let cases = [
        ("", Ok(true)),
        ("sslmode=disable", Ok(false)),
        ("sslmode=require&channel_binding=require", Ok(true)),
        ("sslmode=verify-full&sslrootcert=CERTS/ca.pem", Ok(true)),
        ("sslmode=verify-full", Err("UnknownIssuer")),
        ("sslmode=require&sslrootcert=CERTS/other-ca.pem", Err("UnknownIssuer")),
        ("sslmode=verify-ca&sslrootcert=CERTS/other-ca.pem", Err("UnknownIssuer")),
        ("sslrootcert=CERTS/missing.pem", Err("missing.pem")),
        ("sslrootcert=CERTS/key.pem", Err("key.pem")),
        ("sslcert=CERTS/cert.pem&sslkey=CERTS/key.pem", Ok(true)),
        // This spelling of the loopback address is not among the certificate's names.
        ("host=::ffff:127.0.0.1&sslmode=verify-ca&sslrootcert=CERTS/ca.pem", Ok(true)),
        ("host=::ffff:127.0.0.1&sslmode=verify-full&sslrootcert=CERTS/ca.pem", Err("not valid for name")),
    ];
    for (query, expected) in cases {
        match (connect(&url, query, &database).await, expected) {
            (Err(error), Err(words)) => assert!(error.contains(words), "{query}: {error}"),
            (result, _) => assert_eq!(result, expected.map_err(Into::into), "{query}"),
        }
    }
}

#[tokio::test]
#[ignore = "needs a PostgreSQL server with TLS"]
async fn postgres_tls_never_shows_a_wrong_password() {
    let database = Database::postgres();
    let url = database.account("SELECT", "hunter2").replace("hunter2", "hunter3");
    let shown = connect(&url, "", &database).await.unwrap_err();
    assert!(shown.contains("password authentication failed") && !shown.contains("hunter"), "{shown}");
}
