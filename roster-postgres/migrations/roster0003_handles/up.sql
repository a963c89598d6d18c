-- At most one row for each handle. `claims` counts the rows that have the handle at this level or an
-- earlier one, so it is 1 only for the sole holder at the first level that knows it.

CREATE OR REPLACE VIEW roster_handles AS
SELECT handle, kind, employee_id
FROM (
  SELECT handle, kind, employee_id, COUNT(*) OVER (PARTITION BY handle ORDER BY precedence) AS claims
  FROM (
    SELECT LOWER(email) AS handle, 'email' AS kind, 1 AS precedence, id AS employee_id FROM roster_employees
    UNION
    SELECT LOWER(REPLACE(email, '@', '_at_')), 'email', 1, id FROM roster_employees
    UNION
    SELECT LOWER(github_id), 'github', 2, id FROM roster_employees
    UNION
    SELECT LOWER(SPLIT_PART(email, '@', 1)), 'local_part', 3, id FROM roster_employees
  ) AS candidates
  WHERE handle <> ''
) AS ranked
WHERE claims = 1;
