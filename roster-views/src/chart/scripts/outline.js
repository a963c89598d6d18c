// A tree, and which of its branches are open. Nothing here recurses, since a chain may be of any length.
/* exported Outline, ancestors */

/**
 * @typedef {object} Chart What mod.rs puts in the page. Days are such as 2026-03-14, in UTC.
 * @property {string} since The first day whose hires and moves are marked.
 * @property {string} day The day that the chart shows.
 * @property {{ first: string, last: string } | null} calendar The days a server can show.
 * @property {"all" | { people: string[], groups: string[] } | null} costs Whose cost the reader may see.
 * @property {Record<string, Person>} people
 * @property {Line[]} byGroup
 * @property {Line[]} byManager
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {string} [englishName]
 * @property {string} [title]
 * @property {string} [email]
 * @property {string} [login]
 * @property {string} [joined]
 * @property {string} [listed]
 * @property {string} [moved]
 * @property {string[]} [movedFrom]
 * @property {string} [lastDay]
 * @property {Mark[]} [marks]
 *
 * @typedef {object} Line
 * @property {"person" | "group" | "without"} kind
 * @property {string} id A row id or, for the heading over those without one, "group" or "manager".
 * @property {number} depth
 * @property {number} count
 * @property {string} [name] A person's is in `Chart.people`.
 * @property {string} [head] The row id of a group's head.
 * @property {Mark[]} [marks]
 *
 * @typedef {"hired" | "moved" | "leaving" | "unconfirmed" | "left" | "closed" | "loop"} Mark
 */

/** How many rows a tree may have when it is first shown. */
const FIRST_ROWS = 40;

class Item {
  /** @type {Item[]} */
  children = [];
  isOpen = false;
  /** How many people under it are new or have moved. */
  within = { hired: 0, moved: 0 };

  /**
   * @param {Line} line
   * @param {Person | undefined} person
   * @param {Item | undefined} parent
   * @param {Item[]} siblings
   */
  constructor(line, person, parent, siblings) {
    this.line = line;
    this.person = person;
    /** What the address calls it. A person has the same key in both trees. */
    this.key = `${line.kind}=${line.id}`;
    this.name = person?.name ?? line.name ?? "";
    this.parent = parent;
    this.siblings = siblings;
    this.position = siblings.push(this);
    /** @type {Mark[]} */
    this.marks = [...(line.marks ?? []), ...(person?.marks ?? [])];
  }
}

class Outline {
  /** @type {Item[]} Each is followed by those under it. */
  items = [];
  /** @type {Map<string | undefined, Item>} */
  byKey = new Map();

  /**
   * @param {Line[]} lines
   * @param {Chart["people"]} people
   */
  constructor(lines, people) {
    /** @type {Item[]} */
    const tops = [];
    /** @type {Item[]} */
    const latestAtDepth = [];
    for (const line of lines) {
      const parent = latestAtDepth[line.depth - 1];
      const person = line.kind === "person" ? people[line.id] : undefined;
      const item = new Item(line, person, parent, parent?.children ?? tops);
      latestAtDepth[line.depth] = item;
      this.items.push(item);
      this.byKey.set(item.key, item);
    }
    for (const { parent, marks, within } of this.items.toReversed()) {
      if (!parent) continue;
      parent.within.hired += within.hired + Number(marks.includes("hired"));
      parent.within.moved += within.moved + Number(marks.includes("moved"));
    }

    // Whole levels are opened for as long as they fit.
    for (let level = tops, rows = tops.length; level.length > 0;) {
      const next = level.flatMap((item) => item.children);
      rows += next.length;
      if (rows > FIRST_ROWS) break;
      for (const item of level) item.isOpen = true;
      level = next;
    }
  }

  /** The items that no closed branch hides. */
  visible() {
    let closedAt = Infinity;
    return this.items.filter(({ line, isOpen }) => {
      if (line.depth > closedAt) return false;
      closedAt = isOpen ? Infinity : line.depth;
      return true;
    });
  }
}

/**
 * The nearest `most` items above `item`, from the top down.
 * @param {Item} item
 */
function ancestors(item, most = Infinity) {
  const found = [];
  for (let above = item.parent; above && found.length < most; above = above.parent) found.push(above);
  return found.reverse();
}
