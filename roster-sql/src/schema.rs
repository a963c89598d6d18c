//! The tables as the migrations leave them. docs/tables.md describes their columns.
//!
//! A flag is a `SmallInt`, since PostgreSQL's are numbers too.

#![allow(unreachable_pub, reason = "`table!` makes everything public")]

use diesel::table;

table! {
    roster_employees {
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
        is_active -> SmallInt,
        last_seen_at -> Nullable<Timestamp>,
        created_at -> Timestamp,
        updated_at -> Timestamp,
    }
}

table! {
    roster_groups {
        id -> BigInt,
        lark_group_id -> Text,
        parent_id -> Nullable<BigInt>,
        name -> Text,
        manager_id -> Nullable<BigInt>,
        path -> Nullable<Text>,
        is_active -> SmallInt,
        last_seen_at -> Nullable<Timestamp>,
        created_at -> Timestamp,
        updated_at -> Timestamp,
    }
}

table! {
    roster_employee_change_events {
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
}

table! {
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
}

table! {
    roster_person_history {
        id -> BigInt,
        source -> Text,
        source_person_id -> Text,
        field -> Text,
        old_value -> Nullable<Text>,
        new_value -> Nullable<Text>,
        changed_at -> Timestamp,
    }
}

table! {
    roster_sync_runs {
        id -> BigInt,
        source -> Text,
        people_only -> SmallInt,
        first_import -> SmallInt,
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

table! {
    roster_employee_spans {
        id -> BigInt,
        employee_id -> BigInt,
        is_active -> SmallInt,
        group_id -> Nullable<BigInt>,
        manager_id -> Nullable<BigInt>,
        email -> Nullable<Text>,
        github_id -> Nullable<Text>,
        shared_email -> Nullable<Text>,
        shared_github_id -> Nullable<Text>,
        entered_github_id -> Nullable<Text>,
        joined_at -> Timestamp,
        is_first -> SmallInt,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_group_spans {
        id -> BigInt,
        group_id -> BigInt,
        name -> Text,
        parent_id -> Nullable<BigInt>,
        manager_id -> Nullable<BigInt>,
        path -> Nullable<Text>,
        is_active -> SmallInt,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_handle_spans {
        id -> BigInt,
        handle -> Text,
        kind -> Text,
        standing -> Text,
        employee_id -> Nullable<BigInt>,
        reaches_back -> SmallInt,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_attributes {
        id -> BigInt,
        employee_id -> BigInt,
        name -> Text,
        value -> Text,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_aliases {
        id -> BigInt,
        handle -> Text,
        target -> Text,
        employee_id -> Nullable<BigInt>,
        group_id -> Nullable<BigInt>,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_overrides {
        id -> BigInt,
        employee_id -> BigInt,
        field -> Text,
        value -> Nullable<Text>,
        reason -> Nullable<Text>,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_links {
        id -> BigInt,
        source -> Text,
        source_person_id -> Text,
        employee_id -> Nullable<BigInt>,
        was_driving -> SmallInt,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_person_attributes {
        id -> BigInt,
        source -> Text,
        source_person_id -> Text,
        name -> Text,
        value -> Text,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_sources {
        id -> BigInt,
        source -> Text,
        is_driving -> SmallInt,
        is_github -> SmallInt,
        fills -> Text,
        attributes -> Text,
        changed_at -> Timestamp,
        forced_at -> Nullable<Timestamp>,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    roster_forgotten {
        id -> BigInt,
        employee_id -> BigInt,
        digest -> Text,
        began_at -> Timestamp,
        ended_at -> Timestamp,
        is_inferred -> SmallInt,
    }
}

table! {
    /// Where diesel's own tools would record the migrations, as those of other applications may.
    #[sql_name = "__diesel_schema_migrations"]
    migrations (version) {
        version -> Text,
    }
}

diesel::allow_tables_to_appear_in_same_query!(roster_employees, roster_people, roster_sources);
