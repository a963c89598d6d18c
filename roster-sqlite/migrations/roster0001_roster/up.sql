-- The three tables that other systems read. Tables that another job made are adopted as they are.
-- NOCASE folds only ASCII, and widths are not enforced, so roster itself applies MySQL's rules.

CREATE TABLE IF NOT EXISTS roster_employees (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  lark_id VARCHAR(128) NOT NULL COLLATE NOCASE,
  name VARCHAR(255) NOT NULL,
  en_name VARCHAR(255) NULL,
  employee_no VARCHAR(64) NULL COLLATE NOCASE,
  email VARCHAR(255) NULL COLLATE NOCASE,
  github_id VARCHAR(255) NULL COLLATE NOCASE,
  join_time DATETIME NULL,
  manager_id BIGINT NULL,
  manager_path VARCHAR(1024) NULL,
  group_id BIGINT NULL,
  group_path VARCHAR(1024) NULL,
  is_active TINYINT(1) NOT NULL DEFAULT 1,
  last_seen_at DATETIME NULL,
  created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX IF NOT EXISTS uk_roster_employees_lark_id ON roster_employees (lark_id);
CREATE UNIQUE INDEX IF NOT EXISTS uk_roster_employees_email ON roster_employees (email);
CREATE UNIQUE INDEX IF NOT EXISTS uk_roster_employees_github_id ON roster_employees (github_id);
CREATE INDEX IF NOT EXISTS idx_roster_employees_employee_no ON roster_employees (employee_no);
CREATE INDEX IF NOT EXISTS idx_roster_employees_manager ON roster_employees (manager_id);
CREATE INDEX IF NOT EXISTS idx_roster_employees_group ON roster_employees (group_id);

CREATE TABLE IF NOT EXISTS roster_groups (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  lark_group_id VARCHAR(128) NOT NULL COLLATE NOCASE,
  parent_id BIGINT NULL,
  name VARCHAR(255) NOT NULL,
  manager_id BIGINT NULL,
  path VARCHAR(1024) NULL,
  is_active TINYINT(1) NOT NULL DEFAULT 1,
  last_seen_at DATETIME NULL,
  created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX IF NOT EXISTS uk_roster_groups_lark_group_id ON roster_groups (lark_group_id);
CREATE INDEX IF NOT EXISTS idx_roster_groups_parent ON roster_groups (parent_id);
CREATE INDEX IF NOT EXISTS idx_roster_groups_manager ON roster_groups (manager_id);

CREATE TABLE IF NOT EXISTS roster_employee_change_events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  event_type VARCHAR(32) NOT NULL,
  employee_lark_id VARCHAR(128) NOT NULL COLLATE NOCASE,
  employee_name VARCHAR(255) NOT NULL,
  employee_email VARCHAR(255) NULL,
  manager_name VARCHAR(255) NULL,
  manager_email VARCHAR(255) NULL,
  group_name VARCHAR(255) NULL,
  group_path VARCHAR(1024) NULL,
  previous_group_name VARCHAR(255) NULL,
  previous_group_path VARCHAR(1024) NULL,
  event_at DATETIME NOT NULL,
  created_at DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX IF NOT EXISTS idx_roster_employee_change_events_event_at ON roster_employee_change_events (event_at);
CREATE INDEX IF NOT EXISTS idx_roster_employee_change_events_type_time ON roster_employee_change_events (event_type, event_at);
CREATE INDEX IF NOT EXISTS idx_roster_employee_change_events_employee ON roster_employee_change_events (employee_lark_id);
