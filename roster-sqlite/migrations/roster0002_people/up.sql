-- What each source says, how that changed, and the log of syncs.

CREATE TABLE IF NOT EXISTS roster_people (
  source VARCHAR(64) NOT NULL COLLATE NOCASE,
  source_person_id VARCHAR(128) NOT NULL COLLATE NOCASE,
  status VARCHAR(16) NOT NULL,
  raw_status VARCHAR(255) NULL,
  name VARCHAR(255) NULL,
  en_name VARCHAR(255) NULL,
  email VARCHAR(255) NULL COLLATE NOCASE,
  github_id VARCHAR(255) NULL COLLATE NOCASE,
  employee_no VARCHAR(64) NULL COLLATE NOCASE,
  title VARCHAR(255) NULL,
  department VARCHAR(255) NULL,
  source_department_id VARCHAR(128) NULL,
  source_manager_id VARCHAR(128) NULL,
  employment_type VARCHAR(255) NULL,
  location VARCHAR(255) NULL,
  hire_date DATE NULL,
  termination_date DATE NULL,
  weekly_hours DOUBLE NULL,
  valid_from DATETIME NULL,
  PRIMARY KEY (source, source_person_id)
);
CREATE INDEX IF NOT EXISTS idx_roster_people_email ON roster_people (email);

CREATE TABLE IF NOT EXISTS roster_person_history (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source VARCHAR(64) NOT NULL COLLATE NOCASE,
  source_person_id VARCHAR(128) NOT NULL COLLATE NOCASE,
  field VARCHAR(64) NOT NULL,
  old_value VARCHAR(255) NULL,
  new_value VARCHAR(255) NULL,
  changed_at DATETIME NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_person_history_person ON roster_person_history (source, source_person_id);

CREATE TABLE IF NOT EXISTS roster_sync_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source VARCHAR(64) NOT NULL COLLATE NOCASE,
  people_only TINYINT(1) NOT NULL,
  first_import TINYINT(1) NOT NULL,
  started_at DATETIME NOT NULL,
  started_micros BIGINT NOT NULL,
  finished_at DATETIME NOT NULL,
  outcome VARCHAR(16) NOT NULL,
  sequence_no BIGINT NULL,
  revision BIGINT NULL,
  people BIGINT NOT NULL,
  employed BIGINT NOT NULL,
  departments BIGINT NOT NULL,
  added BIGINT NOT NULL,
  changed BIGINT NOT NULL,
  hires BIGINT NOT NULL,
  leaves BIGINT NOT NULL,
  moves BIGINT NOT NULL,
  findings BIGINT NOT NULL,
  error TEXT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS uk_roster_sync_runs_sequence_no ON roster_sync_runs (sequence_no);
CREATE INDEX IF NOT EXISTS idx_roster_sync_runs_source ON roster_sync_runs (source, sequence_no);
