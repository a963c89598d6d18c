-- What each source says, how that changed, and the log of syncs.

CREATE TABLE IF NOT EXISTS roster_people (
  source VARCHAR(64) NOT NULL,
  source_person_id VARCHAR(128) NOT NULL,
  status VARCHAR(16) NOT NULL,
  raw_status VARCHAR(255) NULL,
  name VARCHAR(255) NULL,
  en_name VARCHAR(255) NULL,
  email VARCHAR(255) NULL,
  github_id VARCHAR(255) NULL,
  employee_no VARCHAR(64) NULL,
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
  PRIMARY KEY (source, source_person_id),
  KEY idx_roster_people_email (email)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS roster_person_history (
  id BIGINT NOT NULL AUTO_INCREMENT,
  source VARCHAR(64) NOT NULL,
  source_person_id VARCHAR(128) NOT NULL,
  field VARCHAR(64) NOT NULL,
  old_value VARCHAR(255) NULL,
  new_value VARCHAR(255) NULL,
  changed_at DATETIME NOT NULL,
  PRIMARY KEY (id),
  KEY idx_roster_person_history_person (source, source_person_id)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci;

CREATE TABLE IF NOT EXISTS roster_sync_runs (
  id BIGINT NOT NULL AUTO_INCREMENT,
  source VARCHAR(64) NOT NULL,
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
  error TEXT NULL,
  PRIMARY KEY (id),
  UNIQUE KEY uk_roster_sync_runs_sequence_no (sequence_no),
  KEY idx_roster_sync_runs_source (source, sequence_no)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci;
