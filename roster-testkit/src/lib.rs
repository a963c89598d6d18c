//! Fake servers and scratch databases for roster's own tests.
