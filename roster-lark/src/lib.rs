//! Roster's source and notifier for Lark and Feishu.
