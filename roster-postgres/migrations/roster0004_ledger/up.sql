-- The timeline, and what operators add to the roster. Every row holds from began_at up to ended_at, which is
-- 9999-12-31 00:00:00 while it still holds. Roster numbers the rows, and deletes none.

-- Where each person stood, and which keys their row had.
CREATE TABLE IF NOT EXISTS roster_employee_spans (
  id BIGINT NOT NULL PRIMARY KEY,
  employee_id BIGINT NOT NULL,
  is_active SMALLINT NOT NULL,
  group_id BIGINT NULL,
  manager_id BIGINT NULL,
  email VARCHAR(255) NULL,
  github_id VARCHAR(255) NULL,
  shared_email VARCHAR(255) NULL,
  shared_github_id VARCHAR(255) NULL,
  entered_github_id VARCHAR(255) NULL,
  joined_at TIMESTAMP(0) NOT NULL,
  is_first SMALLINT NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_employee_spans_employee ON roster_employee_spans (employee_id);
CREATE INDEX IF NOT EXISTS idx_roster_employee_spans_end ON roster_employee_spans (ended_at);

-- What each group was called, and where it stood.
CREATE TABLE IF NOT EXISTS roster_group_spans (
  id BIGINT NOT NULL PRIMARY KEY,
  group_id BIGINT NOT NULL,
  name VARCHAR(255) NOT NULL,
  parent_id BIGINT NULL,
  manager_id BIGINT NULL,
  path VARCHAR(1024) NULL,
  is_active SMALLINT NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_group_spans_group ON roster_group_spans (group_id);
CREATE INDEX IF NOT EXISTS idx_roster_group_spans_end ON roster_group_spans (ended_at);

-- Whose each address, local part and login was. Join on roster_owners instead.
CREATE TABLE IF NOT EXISTS roster_handle_spans (
  id BIGINT NOT NULL PRIMARY KEY,
  handle VARCHAR(320) NOT NULL,
  kind VARCHAR(16) NOT NULL,
  standing VARCHAR(16) NOT NULL,
  employee_id BIGINT NULL,
  reaches_back SMALLINT NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_handle_spans_handle ON roster_handle_spans (handle);
CREATE INDEX IF NOT EXISTS idx_roster_handle_spans_end ON roster_handle_spans (ended_at);

-- The value that each person had for each attribute.
CREATE TABLE IF NOT EXISTS roster_attributes (
  id BIGINT NOT NULL PRIMARY KEY,
  employee_id BIGINT NOT NULL,
  name VARCHAR(64) NOT NULL,
  value VARCHAR(255) NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_attributes_employee ON roster_attributes (employee_id);
CREATE INDEX IF NOT EXISTS idx_roster_attributes_end ON roster_attributes (ended_at);

-- What each label was given to.
CREATE TABLE IF NOT EXISTS roster_aliases (
  id BIGINT NOT NULL PRIMARY KEY,
  handle VARCHAR(320) NOT NULL,
  target VARCHAR(16) NOT NULL,
  employee_id BIGINT NULL,
  group_id BIGINT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_aliases_handle ON roster_aliases (handle);

-- Values that outrank what the sources say.
CREATE TABLE IF NOT EXISTS roster_overrides (
  id BIGINT NOT NULL PRIMARY KEY,
  employee_id BIGINT NOT NULL,
  field VARCHAR(64) NOT NULL,
  value VARCHAR(255) NULL,
  reason VARCHAR(255) NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);

-- Which row each person of another source is.
CREATE TABLE IF NOT EXISTS roster_links (
  id BIGINT NOT NULL PRIMARY KEY,
  source VARCHAR(64) NOT NULL,
  source_person_id VARCHAR(128) NOT NULL,
  employee_id BIGINT NULL,
  was_driving SMALLINT NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_links_end ON roster_links (ended_at);

-- What each source said for the attributes that roster_people has no column for.
CREATE TABLE IF NOT EXISTS roster_person_attributes (
  id BIGINT NOT NULL PRIMARY KEY,
  source VARCHAR(64) NOT NULL,
  source_person_id VARCHAR(128) NOT NULL,
  name VARCHAR(64) NOT NULL,
  value VARCHAR(255) NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);
CREATE INDEX IF NOT EXISTS idx_roster_person_attributes_end ON roster_person_attributes (ended_at);

-- What each source is used for.
CREATE TABLE IF NOT EXISTS roster_sources (
  id BIGINT NOT NULL PRIMARY KEY,
  source VARCHAR(64) NOT NULL,
  is_driving SMALLINT NOT NULL,
  is_github SMALLINT NOT NULL,
  fills TEXT NOT NULL,
  attributes TEXT NOT NULL,
  changed_at TIMESTAMP(0) NOT NULL,
  forced_at TIMESTAMP(0) NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);

-- Digests of the ids and keys of people who have been forgotten.
CREATE TABLE IF NOT EXISTS roster_forgotten (
  id BIGINT NOT NULL PRIMARY KEY,
  employee_id BIGINT NOT NULL,
  digest VARCHAR(64) NOT NULL,
  began_at TIMESTAMP(0) NOT NULL,
  ended_at TIMESTAMP(0) NOT NULL,
  is_inferred SMALLINT NOT NULL
);

-- At most one row for a handle at any instant. A claim is a handle's own span, the time before it if it
-- reaches back, or an alias. Each is cut to the times when the handle was no alias, and at its owner's moves.
CREATE OR REPLACE VIEW roster_owners AS
SELECT handle, kind, employee_id, group_id, manager_id, began_at, ended_at
FROM (
  SELECT claim.handle, claim.kind, claim.employee_id,
    COALESCE(claim.group_id, place.group_id) AS group_id, place.manager_id,
    GREATEST(
      claim.began_at,
      COALESCE(gap.began_at, claim.began_at),
      CASE WHEN place.is_first = 0 THEN place.began_at ELSE claim.began_at END
    ) AS began_at,
    LEAST(
      claim.ended_at,
      COALESCE(gap.ended_at, claim.ended_at),
      COALESCE(place.ended_at, claim.ended_at)
    ) AS ended_at
  FROM (
    SELECT handle, CASE WHEN standing = 'former' THEN standing ELSE kind END AS kind, employee_id,
      CAST(NULL AS BIGINT) AS group_id, began_at, ended_at
    FROM roster_handle_spans
    WHERE employee_id IS NOT NULL
    UNION ALL
    SELECT held.handle, 'later', held.employee_id, NULL, latest.joined_at, held.began_at
    FROM roster_handle_spans AS held
    JOIN roster_employee_spans AS latest
      ON latest.employee_id = held.employee_id AND latest.ended_at >= '9999-12-31 00:00:00'
    WHERE held.reaches_back = 1
    UNION ALL
    SELECT handle, 'alias', employee_id, group_id, began_at, ended_at
    FROM roster_aliases
    WHERE target IN ('person', 'group')
  ) AS claim
  LEFT JOIN roster_aliases AS gap ON gap.handle = claim.handle AND claim.kind <> 'alias'
  LEFT JOIN roster_employee_spans AS place ON place.employee_id = claim.employee_id
  WHERE claim.handle <> ''
    AND (gap.id IS NULL OR gap.target = 'unset')
    AND (claim.employee_id IS NULL OR place.id IS NOT NULL)
) AS pieces
WHERE began_at < ended_at;
