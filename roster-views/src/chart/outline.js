// A tree, and which of its branches are open. Nothing here recurses, since a chain may be of any length.
/* exported Outline, ancestors */

/**
 * @typedef {object} Chart What mod.rs puts in the page.
 * @property {string} since
 * @property {string} drawn
 * @property {Record<string, Person>} people
 * @property {Line[]} byGroup
 * @property {Line[]} byManager
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {string} [englishName]
 * @property {string} [email]
 * @property {string} [login]
 * @property {string} [hired]
 * @property {string} [moved]
 * @property {string} [movedFrom]
 *
 * @typedef {object} Line One of `person`, `group` and `heading` is set.
 * @property {number} depth
 * @property {number} count
 * @property {string} [person]
 * @property {string} [group]
 * @property {string | null} [head]
 * @property {string} [heading]
 * @property {Mark[]} [marks]
 *
 * @typedef {"hired" | "moved" | "left" | "closed" | "loop"} Mark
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
    this.name = person?.name ?? line.group ?? line.heading ?? "";
    this.parent = parent;
    this.siblings = siblings;
    this.position = siblings.push(this);
    /** @type {Mark[]} */
    this.marks = [...(line.marks ?? [])];
    if (person?.hired) this.marks.push("hired");
    if (person?.moved) this.marks.push("moved");
  }
}

class Outline {
  /** @type {Item[]} Each is followed by those under it. */
  items = [];
  /** @type {Map<Person | undefined, Item>} */
  places = new Map();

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
      const person = line.person ? people[line.person] : undefined;
      const item = new Item(line, person, parent, parent?.children ?? tops);
      latestAtDepth[line.depth] = item;
      this.items.push(item);
      if (person) this.places.set(person, item);
    }
    for (const { parent, person, within } of this.items.toReversed()) {
      if (!parent) continue;
      parent.within.hired += within.hired + (person?.hired ? 1 : 0);
      parent.within.moved += within.moved + (person?.moved ? 1 : 0);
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
