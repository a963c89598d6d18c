//! The books' tables. Months, periods and amounts are text, which no database rounds.

#![allow(unreachable_pub, reason = "`table!` makes everything public")]

use diesel::table;

table! {
    roster_book_log (revision) {
        revision -> BigInt,
        changed_at -> Timestamp,
        action -> Text,
    }
}

table! {
    roster_book_settings (name, part) {
        name -> Text,
        part -> BigInt,
        value -> Text,
    }
}

table! {
    roster_bills (place) {
        place -> BigInt,
        month -> Text,
        name -> Text,
        currency -> Text,
        amount -> Text,
        row_count -> BigInt,
        last_day -> Nullable<Date>,
        revision -> BigInt,
        volume -> BigInt,
        digest -> Text,
        issued_in -> BigInt,
        sources -> Text,
    }
}

table! {
    roster_closed_sheets (revision, volume) {
        revision -> BigInt,
        volume -> BigInt,
        month -> Text,
        adjusts -> Nullable<Text>,
        closed_in -> BigInt,
        closed_at -> Timestamp,
    }
}

table! {
    roster_budgets (place) {
        place -> BigInt,
        group_id -> BigInt,
        period -> Text,
        currency -> Text,
        amount -> Text,
    }
}

table! {
    roster_volumes (revision, volume, part) {
        revision -> BigInt,
        volume -> BigInt,
        part -> BigInt,
        bytes -> Binary,
    }
}

table! {
    roster_volume_costs (revision, volume, place) {
        revision -> BigInt,
        volume -> BigInt,
        place -> BigInt,
        currency -> Nullable<Text>,
        group_id -> Nullable<BigInt>,
        employee_id -> Nullable<BigInt>,
        rule -> Nullable<Text>,
        provider -> Nullable<Text>,
        account -> Nullable<Text>,
        service -> Nullable<Text>,
        amount -> Text,
    }
}
