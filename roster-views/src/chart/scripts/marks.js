// What is new or amiss about a person or a group.
/* exported MARKS, marked, meaning, badge, occasion */

/** @type {Record<Mark, { label: string, meaning: string }>} */
const MARKS = {
  hired: { label: "New", meaning: `new since ${day(chart.since)}` },
  moved: { label: "Moved", meaning: `changed group since ${day(chart.since)}` },
  leaving: { label: "Leaving", meaning: "no longer employed, but still counted" },
  unconfirmed: { label: "Unconfirmed", meaning: "not seen by the last sync, but still counted" },
  left: { label: "Left", meaning: "left, with reports remaining" },
  closed: { label: "Closed", meaning: "closed, but not yet empty" },
  loop: { label: "Loop", meaning: "in or under a circular chain" },
};

/**
 * Those who have `mark`, the latest first.
 * @param {Mark} mark
 */
function marked(mark) {
  const found = [...byGroup.items, ...byManager.items].filter((item) => item.marks.includes(mark));
  /** @param {Item} item */
  const date = (item) => occasion(item, mark)?.date ?? "";
  // A person is in both trees, and is counted once.
  const once = new Map(found.map((item) => [item.key, item]));
  return [...once.values()].sort((a, b) => date(b).localeCompare(date(a)));
}

/**
 * @param {Mark} mark
 * @param {number} count
 */
function meaning(mark, count) {
  return `${NUMBERS.format(count)} ${MARKS[mark].meaning}`;
}

/** @param {Mark} mark */
function badge(mark) {
  return element("span", `mark ${mark}`, MARKS[mark].label);
}

/**
 * When somebody came by `mark`, if that is known, as a date and in words.
 * @param {Item} item
 * @param {Mark} mark
 */
function occasion({ person }, mark) {
  const { joined, listed, moved, movedFrom, lastDay } = person ?? {};
  if (mark === "hired" && listed)
    return { date: listed, words: `Listed ${day(listed)}${joined ? `, joined ${day(joined)}` : ""}` };
  if (mark === "hired" && joined) return { date: joined, words: `Joined ${day(joined)}` };
  if (mark === "moved" && moved)
    return { date: moved, words: `${day(moved)}, from ${movedFrom?.join(" › ") ?? "no group"}` };
  if (mark === "leaving" && lastDay) return { date: lastDay, words: `Last day ${day(lastDay)}` };
  return undefined;
}
