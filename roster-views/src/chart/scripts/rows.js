// The rows that stand for people and groups in the tree and in a list of matches.
/* exported treeRow, hitRow, avatar, names, mention, fullName, headcount */

/** Deeper rows give their level in words, since more indentation would leave no room for a name. */
const DEEPEST_INDENT = 10;

/** How many of the groups above a match are named. */
const LONGEST_PATH = 4;

/** @param {Item} item */
function treeRow(item) {
  const { line, person, children, isOpen, within } = item;
  const head = headOf(item);
  const group = byGroup.byKey.get(item.key) === item ? undefined : byGroup.byKey.get(item.key)?.parent;
  const about = [
    person?.title,
    group?.line.kind === "group" && group.name,
    head && `led by ${fullName(head)}`,
  ];
  const tallies = /** @type {const} */ (["hired", "moved"]).filter((mark) => !isOpen && within[mark] > 0);
  const row = element(
    "div",
    person ? "row" : "row group",
    element("span", "toggle"),
    person && avatar(item),
    line.depth > DEEPEST_INDENT && element("span", "level", `level ${NUMBERS.format(line.depth + 1)}`),
    ...names(item),
    ...item.marks.map(badge),
    element("bdi", "note", about.filter(Boolean).join(" · ") || person?.email),
    ...tallies.map((mark) =>
      element("span", `tally ${mark}`, `${NUMBERS.format(within[mark])} ${MARKS[mark].label.toLowerCase()}`),
    ),
    (!person || line.count > 0) && element("span", "count", ...headcount(item)),
  );
  row.role = "treeitem";
  row.ariaLevel = String(line.depth + 1);
  row.ariaPosInSet = String(item.position);
  row.ariaSetSize = String(item.siblings.length);
  row.ariaExpanded = children.length > 0 ? String(isOpen) : null;
  row.style.setProperty("--depth", String(Math.min(line.depth, DEEPEST_INDENT)));
  row.style.setProperty("--share", String(line.count / (people.length || 1)));
  return row;
}

/**
 * @param {Item} item
 * @param {Mark | undefined} mark Why it is listed, if not for a search.
 */
function hitRow(item, mark) {
  const [place, manager] = [byGroup.byKey.get(item.key), byManager.byKey.get(item.key)?.parent];
  const steps = place ? ancestors(place, LONGEST_PATH) : [];
  const path = [steps[0]?.parent && "…", ...steps.map((step) => element("bdi", "", step.name))];
  const where = [
    steps.length > 0 && element("span", "path", element("bdi", "", ...joined(path, " › "))),
    manager?.person && element("span", "manager", "reports to ", mention(manager)),
  ];
  const when = mark && occasion(item, mark)?.words;
  const note = element("bdi", "note", ...(item.person ? [item.person.email] : headcount(item)));
  const lines = [
    element("div", "who", ...names(item), ...item.marks.map(badge), note),
    element("div", "where", ...where),
    when && element("div", "when", when),
  ];
  const row = element("div", item.person ? "hit" : "hit group", avatar(item), element("div", "", ...lines));
  row.role = "option";
  return row;
}

/**
 * Initials, on a colour that follows from the row id. A style draws them, so they are no part of the text.
 * @param {Item} item
 */
function avatar({ name, person, line }) {
  const initials = (person?.englishName ?? name).match(/(?<![^\s(])[\p{L}\p{N}]/gu) ?? [];
  const made = element("span", person ? "avatar" : "avatar team");
  const isLatin = /\p{sc=Latin}/u.test(initials[0] ?? "");
  made.dataset.initials = (
    person && isLatin && initials.length > 1 ? [initials[0], initials.at(-1)] : initials.slice(0, 1)
  ).join("");
  made.ariaHidden = "true";
  made.style.setProperty("--hue", String((Number(line.id.slice(-6)) * 137 || 0) % 360));
  return made;
}

/** @param {Item} item */
function names({ name, person }) {
  return [element("bdi", "name", name), person?.englishName && element("bdi", "english", person.englishName)];
}

/** @param {Item} item */
function mention(item) {
  return element("bdi", "", fullName(item), item.marks.includes("left") && " (left)");
}

/** @param {Item} item */
function fullName({ name, person }) {
  return person?.englishName ? `${name} ${person.englishName}` : name;
}

/** @param {Item} item */
function headcount({ person, line }) {
  const [one, many] = person ? ["report", "reports"] : ["person", "people"];
  return [NUMBERS.format(line.count), element("span", "unit", ` ${line.count === 1 ? one : many}`)];
}
