// The elements that stand for people and groups. Data only ever becomes text nodes, never markup.
/* exported treeRow, hitRow, details, legend */

/**
 * @typedef {object} Places Where somebody is in each tree. A group or a leaver is in only one.
 * @property {Item | undefined} inGroups
 * @property {Item | undefined} inManagers
 */

/** @type {Record<Mark, { label: string, meaning: string }>} */
const MARKS = {
  hired: { label: "+ New", meaning: "joined" },
  moved: { label: "→ Moved", meaning: "changed group" },
  left: { label: "Left", meaning: "with reports remaining" },
  closed: { label: "Closed", meaning: "not yet empty" },
  loop: { label: "Loop", meaning: "in or under a circular chain" },
};

/** Deeper rows give their level in words, since more indentation would leave no room for a name. */
const DEEPEST_INDENT = 10;

/** How many of the groups or managers above somebody are named. */
const LONGEST_PATH = 6;

const NUMBERS = new Intl.NumberFormat("en");
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/**
 * @param {Item} item
 * @param {Places} places
 */
function treeRow(item, { inGroups }) {
  const { line, person, children, isOpen, within } = item;
  const isClosedBranch = children.length > 0 && !isOpen;
  const group = item === inGroups ? undefined : inGroups?.parent?.line.group;
  const row = element(
    "div",
    person ? "row" : "row group",
    line.depth > DEEPEST_INDENT && element("span", "level", `level ${NUMBERS.format(line.depth + 1)}`),
    ...title(item),
    element("bdi", "note", group ?? person?.email ?? (line.head && `led by ${line.head}`)),
    isClosedBranch && within.hired > 0 && tally("hired", `+${NUMBERS.format(within.hired)} new`),
    isClosedBranch && within.moved > 0 && tally("moved", `→${NUMBERS.format(within.moved)} moved`),
    (!person || line.count > 0) && element("span", "count", ...headcount(item)),
  );
  row.role = "treeitem";
  row.ariaLevel = String(line.depth + 1);
  row.ariaPosInSet = String(item.position);
  row.ariaSetSize = String(item.siblings.length);
  row.ariaExpanded = children.length > 0 ? String(isOpen) : null;
  row.style.setProperty("--depth", String(Math.min(line.depth, DEEPEST_INDENT)));
  return row;
}

/**
 * @param {Item} item
 * @param {Places} places
 */
function hitRow(item, { inGroups, inManagers }) {
  const manager = inManagers?.parent;
  const where = element("div", "where", ...path(inGroups, mention));
  if (manager?.person) where.append(where.hasChildNodes() ? " · " : "", "reports to ", mention(manager));
  const note = element("bdi", "note", ...(item.person ? [item.person.email] : headcount(item)));
  const who = element("div", "", ...title(item), note);
  const row = element("div", item.person ? "hit" : "hit group", who, where);
  row.role = "option";
  return row;
}

/**
 * @param {Item} item
 * @param {Places} places
 * @param {(item: Item) => void} goTo
 */
function details(item, { inGroups, inManagers }, goTo) {
  const { person, line } = item;
  /** @param {Item} target */
  const link = (target) => button("link", () => goTo(target), mention(target));
  /** @type {[string, ...Content[]][]} */
  const facts = [
    ["E-mail", person?.email],
    ["GitHub", person?.login],
    [person ? "Group" : "Part of", ...path(inGroups, link)],
    ["Managers", ...(inManagers?.parent?.person ? path(inManagers, link) : [])],
    ["Head", line.head],
    [person ? "Reports" : "People", breakdown(inManagers ?? item)],
    ["Added", person?.hired && day(person.hired)],
    ["Moved", person?.moved && day(person.moved), person?.movedFrom && ` from ${person.movedFrom}`],
  ];
  const known = facts.filter(([, ...value]) => value.some(Boolean));
  const terms = known.flatMap(([term, ...value]) => [element("dt", "", term), element("dd", "", ...value)]);
  return [element("h2", "", ...title(item)), element("dl", "", ...terms)];
}

/**
 * A button for each mark that is in use, which lists those who have it.
 * @param {Item[]} items
 * @param {string} since
 * @param {(items: Item[], caption: string) => void} list
 */
function legend(items, since, list) {
  return /** @type {Mark[]} */ (Object.keys(MARKS)).flatMap((mark) => {
    // A person is in both trees, and is counted once.
    const marked = items.filter((item) => item.marks.includes(mark));
    const found = [...new Map(marked.map((item) => [item.person ?? item, item])).values()];
    const period = mark === "hired" || mark === "moved" ? ` since ${day(since)}` : "";
    const caption = `${NUMBERS.format(found.length)} ${MARKS[mark].meaning}${period}`;
    return found.length > 0 ? [button(mark, () => list(found, caption), badge(mark), caption)] : [];
  });
}

/** @param {Item} item */
function title({ name, person, marks }) {
  const english = person?.englishName && element("bdi", "english", person.englishName);
  return [element("bdi", "name", name), english, ...marks.map(badge)];
}

/**
 * What is above `item`, from the top down.
 * @param {Item | undefined} item
 * @param {(step: Item) => HTMLElement} draw
 */
function path(item, draw) {
  const steps = item ? ancestors(item, LONGEST_PATH) : [];
  const drawn = [...(steps[0]?.parent ? ["…"] : []), ...steps.map(draw)];
  return drawn.flatMap((step) => [" › ", step]).slice(1);
}

/** @param {Item} item */
function mention({ name, marks }) {
  return element("span", "", element("bdi", "", name), marks.includes("left") && " (left)");
}

/** @param {Mark} mark */
function badge(mark) {
  return element("span", `mark ${mark}`, MARKS[mark].label);
}

/**
 * @param {Mark} mark
 * @param {string} text
 */
function tally(mark, text) {
  return element("span", `tally ${mark}`, text);
}

/** @param {Item} item */
function headcount({ person, line }) {
  const [one, many] = person ? ["report", "reports"] : ["person", "people"];
  return [NUMBERS.format(line.count), element("span", "unit", ` ${line.count === 1 ? one : many}`)];
}

/** @param {Item} item */
function breakdown({ line, children }) {
  const direct = children.filter(({ person, marks }) => person && !marks.includes("left")).length;
  return line.count > 0 && `${NUMBERS.format(line.count)} in all, ${NUMBERS.format(direct)} direct`;
}

/** @param {string} time */
function day(time) {
  return DATES.format(new Date(time));
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {Content[]} content
 */
function button(className, onClick, ...content) {
  const made = element("button", className, ...content);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @typedef {Node | string | false | null | undefined} Content What is absent is skipped.
 *
 * @param {string} tag
 * @param {string} className
 * @param {Content[]} content
 */
function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  for (const part of content) if (part) made.append(part);
  return made;
}
