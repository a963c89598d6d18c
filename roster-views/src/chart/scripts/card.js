// The card beside the tree, which tells all about one person or group.
/* exported cardHeading, cardFacts, overview */

/** How many names a list on the card starts with. A button shows the others. */
const SHORT_LIST = 6;

/** @typedef {[string, ...Content[]]} Fact A term and its value. One with no value is left out. */

/** @param {Item} item */
function cardHeading(item) {
  const about = item.person ? [item.person.title] : headcount(item);
  const heading = element("h2", "", ...names(item));
  return [
    avatar(item),
    element(
      "div",
      "",
      heading,
      element("p", "about", about.some(Boolean) && element("bdi", "", ...about), ...item.marks.map(badge)),
    ),
  ];
}

/** @param {Item} item */
function cardFacts(item) {
  return facts(item.person ? aboutPerson(item, item.person) : aboutGroup(item));
}

/** What the card shows while nothing is chosen. */
function overview() {
  const lists = /** @type {const} */ (["hired", "moved", "leaving"]).map((mark) => {
    const found = marked(mark);
    const rows = found.slice(0, SHORT_LIST).map((item) => entryFor(item, false, occasion(item, mark)?.words));
    const all =
      found.length > SHORT_LIST && link("more", fragment({ isByManager: false, marked: mark }), "Show all");
    return /** @type {Fact} */ ([meaning(mark, found.length), ...rows, all]);
  });
  return [
    element("p", "hint", "Choose a person or a group. The page’s address then links to them."),
    facts(lists),
  ];
}

/**
 * @param {Item} item
 * @param {Person} person
 * @returns {Fact[]}
 */
function aboutPerson(item, { email, login, joined, listed, lastDay }) {
  const [inGroups, inManagers] = [byGroup.byKey.get(item.key), byManager.byKey.get(item.key)];
  const managers = inManagers?.parent?.person ? ancestors(inManagers).reverse() : [];
  const reports = inManagers?.children ?? [];
  const direct = reports.filter(({ marks }) => !marks.includes("left")).length;
  return [
    ["E-mail", email && link("", `mailto:${encodeURIComponent(email).replace("%40", "@")}`, email)],
    ["GitHub", login && link("", `https://github.com/${encodeURIComponent(login)}`, login)],
    ["Group", inGroups && path(inGroups)],
    ["Cost", costLink(item)],
    [
      "Leads",
      ...entries(
        groups.filter((group) => group.line.head === item.line.id),
        false,
      ),
    ],
    ["Joined", joined && day(joined)],
    ["Listed", listed && day(listed)],
    ["Moved", occasion(item, "moved")?.words],
    ["Last day", lastDay && day(lastDay)],
    [managers.length > 1 ? "Managers, from the direct one up" : "Manager", ...entries(managers, true)],
    [`Reports: ${breakdown(direct, inManagers?.line.count ?? 0)}`, ...entries(reports, true)],
  ];
}

/**
 * @param {Item} group
 * @returns {Fact[]}
 */
function aboutGroup(group) {
  const head = headOf(group);
  const members = group.children.filter((child) => child.person);
  const subgroups = group.children.filter((child) => !child.person);
  return [
    ["Part of", path(group)],
    ["Head", head && entryFor(head, false)],
    ["Cost", costLink(group)],
    ["Groups", ...entries(subgroups, false)],
    [
      `People: ${breakdown(members.length, group.line.count)}`,
      ...entries(members, group.key === "without=manager"),
    ],
  ];
}

/**
 * Leads to the cost pages, if the reader may see what `item` costs.
 * @param {Item} item
 */
function costLink({ person, line: { id } }) {
  const seen = chart.costs;
  const isSeen = id !== undefined && (seen === "all" || seen?.[person ? "people" : "groups"].includes(id));
  return isSeen && link("", `costs?${person ? `person=${id}` : `team=id:${id}`}`, "See the cost by month");
}

/** @param {Fact[]} all */
function facts(all) {
  const known = all.filter(([, ...value]) => value.some(Boolean));
  return element(
    "dl",
    "",
    ...known.flatMap(([term, ...value]) => [element("dt", "", term), element("dd", "", ...value)]),
  );
}

/**
 * @param {number} direct
 * @param {number} all
 */
function breakdown(direct, all) {
  return direct === all
    ? NUMBERS.format(all)
    : `${NUMBERS.format(direct)} direct, ${NUMBERS.format(all)} in all`;
}

/**
 * The groups above `item`, from the top down.
 * @param {Item} item
 */
function path(item) {
  const steps = ancestors(item);
  /** @param {Item} step */
  const draw = (step) => link("step", fragment({ key: step.key, isByManager: false }), mention(step));
  const more = steps.length > SHORT_LIST && unfold("…", steps.slice(0, -SHORT_LIST), draw);
  return steps.length > 0 && element("div", "steps", more, ...steps.slice(-SHORT_LIST).map(draw));
}

/**
 * @param {Item[]} items
 * @param {boolean} isByManager The tree that their links lead into.
 */
function entries(items, isByManager) {
  /** @param {Item} item */
  const draw = (item) => entryFor(item, isByManager);
  // A button is no shorter than the one name that it would stand for.
  const rest = items.length > SHORT_LIST + 1 ? items.slice(SHORT_LIST) : [];
  const more = rest.length > 0 && unfold(`Show ${NUMBERS.format(rest.length)} more`, rest, draw);
  return [...items.slice(0, items.length - rest.length).map(draw), more];
}

/**
 * @param {Item} item
 * @param {boolean} isByManager
 * @param {string} [note]
 */
function entryFor(item, isByManager, note) {
  const about = note ?? (item.person ? item.person.title : counted(item.line.count, "person", "people"));
  const text = element("span", "", mention(item), about && element("bdi", "about", about));
  return link("entry", fragment({ key: item.key, isByManager }), avatar(item), text);
}

/**
 * A button that gives way to `items`.
 * @param {string} label
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 */
function unfold(label, items, draw) {
  const made = button(
    "more",
    (made) => {
      const drawn = items.map(draw);
      for (const each of drawn) made.before(each);
      made.remove();
      drawn[0]?.focus();
    },
    label,
  );
  made.ariaLabel = `Show ${NUMBERS.format(items.length)} more`;
  return made;
}
