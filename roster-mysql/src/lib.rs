//! Roster's store for MySQL, MariaDB and TiDB.
