//! Keeps a company's people and departments in SQL, synced from Lark or an HR system.
fn main() {}
