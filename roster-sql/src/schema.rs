//! The tables, in types that mean the same to MySQL and SQLite.

#![allow(missing_docs, reason = "docs/tables.md describes every column")]

/// Declares the tables to diesel, and lists their columns for the check of an adopted database.
macro_rules! tables {
    ($($table:ident ($($key:ident),+) { $($column:ident -> $type:ident $(<$inner:ident>)?,)+ })+) => {
        $(diesel::table! { $table ($($key),+) { $($column -> $type $(<$inner>)?,)+ } })+

        pub(crate) const COLUMNS: &[(&str, &[&str])] = &[$((stringify!($table), &[$(stringify!($column)),+])),+];
    };
}

tables! {
    roster_employees (id) {
        id -> BigInt,
        lark_id -> Text,
        name -> Text,
        en_name -> Nullable<Text>,
        employee_no -> Nullable<Text>,
        email -> Nullable<Text>,
        github_id -> Nullable<Text>,
        join_time -> Nullable<Timestamp>,
        manager_id -> Nullable<BigInt>,
        manager_path -> Nullable<Text>,
        group_id -> Nullable<BigInt>,
        group_path -> Nullable<Text>,
        is_active -> Bool,
        last_seen_at -> Nullable<Timestamp>,
        created_at -> Timestamp,
        updated_at -> Timestamp,
    }

    roster_groups (id) {
        id -> BigInt,
        lark_group_id -> Text,
        parent_id -> Nullable<BigInt>,
        name -> Text,
        manager_id -> Nullable<BigInt>,
        path -> Nullable<Text>,
        is_active -> Bool,
        last_seen_at -> Nullable<Timestamp>,
        created_at -> Timestamp,
        updated_at -> Timestamp,
    }

    roster_employee_change_events (id) {
        id -> BigInt,
        event_type -> Text,
        employee_lark_id -> Text,
        employee_name -> Text,
        employee_email -> Nullable<Text>,
        manager_name -> Nullable<Text>,
        manager_email -> Nullable<Text>,
        group_name -> Nullable<Text>,
        group_path -> Nullable<Text>,
        previous_group_name -> Nullable<Text>,
        previous_group_path -> Nullable<Text>,
        event_at -> Timestamp,
        created_at -> Timestamp,
    }

    roster_people (source, source_person_id) {
        source -> Text,
        source_person_id -> Text,
        status -> Text,
        raw_status -> Nullable<Text>,
        name -> Nullable<Text>,
        en_name -> Nullable<Text>,
        email -> Nullable<Text>,
        github_id -> Nullable<Text>,
        employee_no -> Nullable<Text>,
        title -> Nullable<Text>,
        department -> Nullable<Text>,
        source_department_id -> Nullable<Text>,
        source_manager_id -> Nullable<Text>,
        employment_type -> Nullable<Text>,
        location -> Nullable<Text>,
        hire_date -> Nullable<Date>,
        termination_date -> Nullable<Date>,
        weekly_hours -> Nullable<Double>,
        valid_from -> Nullable<Timestamp>,
    }

    roster_person_history (id) {
        id -> BigInt,
        source -> Text,
        source_person_id -> Text,
        field -> Text,
        old_value -> Nullable<Text>,
        new_value -> Nullable<Text>,
        changed_at -> Timestamp,
    }

    roster_sync_runs (id) {
        id -> BigInt,
        source -> Text,
        people_only -> Bool,
        first_import -> Bool,
        started_at -> Timestamp,
        started_micros -> BigInt,
        finished_at -> Timestamp,
        outcome -> Text,
        sequence_no -> Nullable<BigInt>,
        revision -> Nullable<BigInt>,
        people -> BigInt,
        employed -> BigInt,
        departments -> BigInt,
        added -> BigInt,
        changed -> BigInt,
        hires -> BigInt,
        leaves -> BigInt,
        moves -> BigInt,
        findings -> BigInt,
        error -> Nullable<Text>,
    }
}

diesel::table! {
    __diesel_schema_migrations (version) {
        version -> Text,
    }
}
