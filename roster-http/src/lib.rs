//! The HTTP retries and limits that roster's adapters share.
