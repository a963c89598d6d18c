-- The books. A volume is a bill's charges or a closed month's lines. It is written first, and counts once a row of
-- roster_bills or roster_closed_sheets names it. Amounts are text, which no database rounds.

-- Each change to the books.
CREATE TABLE IF NOT EXISTS roster_book_log (
  revision BIGINT NOT NULL PRIMARY KEY,
  changed_at DATETIME NOT NULL,
  action TEXT NOT NULL
);

-- The rules, and what forgetting has to remember. A long value has several parts.
CREATE TABLE IF NOT EXISTS roster_book_settings (
  name VARCHAR(32) NOT NULL,
  part BIGINT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (name, part)
);

-- One row for each bill and currency.
CREATE TABLE IF NOT EXISTS roster_bills (
  place BIGINT NOT NULL PRIMARY KEY,
  month VARCHAR(7) NOT NULL,
  name VARCHAR(128) NOT NULL,
  currency TEXT NOT NULL,
  amount TEXT NOT NULL,
  row_count BIGINT NOT NULL,
  last_day DATE NULL,
  revision BIGINT NOT NULL,
  volume BIGINT NOT NULL,
  digest VARCHAR(64) NOT NULL,
  issued_in BIGINT NOT NULL,
  sources TEXT NOT NULL
);

-- One row for each closed month, and one for each earlier month that it adjusts.
CREATE TABLE IF NOT EXISTS roster_closed_sheets (
  revision BIGINT NOT NULL,
  volume BIGINT NOT NULL,
  month VARCHAR(7) NOT NULL,
  adjusts VARCHAR(7) NULL,
  closed_in BIGINT NOT NULL,
  closed_at DATETIME NOT NULL,
  PRIMARY KEY (revision, volume)
);

CREATE TABLE IF NOT EXISTS roster_budgets (
  place BIGINT NOT NULL PRIMARY KEY,
  group_id BIGINT NOT NULL,
  period VARCHAR(7) NOT NULL,
  currency TEXT NOT NULL,
  amount TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS roster_volumes (
  revision BIGINT NOT NULL,
  volume BIGINT NOT NULL,
  part BIGINT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (revision, volume, part)
);

-- The sums of a closed month's volume, for roster_costs.
CREATE TABLE IF NOT EXISTS roster_volume_costs (
  revision BIGINT NOT NULL,
  volume BIGINT NOT NULL,
  place BIGINT NOT NULL,
  currency TEXT NULL,
  group_id BIGINT NULL,
  employee_id BIGINT NULL,
  rule TEXT NULL,
  provider TEXT NULL,
  account TEXT NULL,
  service TEXT NULL,
  amount TEXT NOT NULL,
  PRIMARY KEY (revision, volume, place)
);

CREATE VIEW IF NOT EXISTS roster_costs AS
SELECT s.month, c.currency, c.group_id, c.employee_id, c.rule, c.provider, c.account, c.service,
  CAST(c.amount AS REAL) AS amount, s.adjusts
FROM roster_closed_sheets s
JOIN roster_volume_costs c ON c.revision = s.revision AND c.volume = s.volume;
