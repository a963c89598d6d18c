-- As before, `claims` counts the rows that have a handle at this level or an earlier one. A login or an address
-- that several people share is in no row, so only its span keeps it from going to a third person.

CREATE OR REPLACE SQL SECURITY INVOKER VIEW roster_handles AS
SELECT handle, CONVERT(kind USING utf8mb4) COLLATE utf8mb4_unicode_ci AS kind, employee_id
FROM (
  SELECT handle, kind, precedence, employee_id,
    COUNT(*) OVER (PARTITION BY handle ORDER BY precedence) AS claims
  FROM (
    SELECT LOWER(email) AS handle, 'email' AS kind, 1 AS precedence, id AS employee_id FROM roster_employees
    UNION
    SELECT LOWER(REPLACE(email, '@', '_at_')), 'email', 1, id FROM roster_employees
    UNION
    SELECT LOWER(github_id), 'github', 2, id FROM roster_employees
    UNION
    SELECT LOWER(SUBSTRING_INDEX(email, '@', 1)), 'local_part', 3, id FROM roster_employees
  ) AS candidates
  WHERE handle <> ''
) AS ranked
WHERE claims = 1 AND (precedence = 1 OR NOT EXISTS (
  SELECT 1 FROM roster_handle_spans AS shared
  WHERE shared.handle = CONVERT(ranked.handle USING utf8mb4) COLLATE utf8mb4_unicode_ci
    AND shared.standing = 'ambiguous' AND shared.ended_at >= '9999-12-31 00:00:00'
));
