// The page's data, as two trees.
/* exported chart, byGroup, byManager, groups, people, itemOf, headOf */

/** @type {Chart} */
const chart = JSON.parse(byId("data").textContent);
const byGroup = new Outline(chart.byGroup, chart.people);
const byManager = new Outline(chart.byManager, chart.people);
const groups = byGroup.items.filter((item) => item.line.kind === "group");
/** Everybody active. The tree of managers also has the leavers who still have reports. */
const people = byGroup.items.filter((item) => item.person);

/** @param {string | undefined} key */
function itemOf(key) {
  return byGroup.byKey.get(key) ?? byManager.byKey.get(key);
}

/** @param {Item} group */
function headOf({ line }) {
  return line.head === undefined ? undefined : itemOf(`person=${line.head}`);
}
