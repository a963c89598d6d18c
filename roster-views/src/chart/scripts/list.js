// A scrolling list with a cursor. Only the rows near the screen exist, so its length costs nothing.
/* exported List */

/** Rows are drawn in blocks of this many, so that most scrolling draws nothing. */
const BLOCK = 20;

/** @typedef {{ cursor: number, scrollTop: number }} Bookmark */

class List {
  /** @type {Item[]} */
  items = [];
  /** It is -1 while no row is chosen. */
  #cursor = -1;
  #firstDrawn = 0;
  #canvas = document.createElement("div");
  #handlers;

  /**
   * @param {HTMLElement} element It keeps the focus, and names its current row to screen readers.
   * @param {object} handlers
   * @param {(item: Item, index: number) => HTMLElement} handlers.draw
   * @param {(item: Item) => void} handlers.move Called when a key has moved the cursor.
   * @param {(item: Item, event: Event) => void} handlers.activate Called for a click, Enter or Space.
   */
  constructor(element, handlers) {
    this.element = element;
    this.#handlers = handlers;
    this.#canvas.role = "none";
    element.append(this.#canvas);
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("focus", () => {
      if (!this.current && element.matches(":focus-visible")) this.#step(1);
    });
    element.addEventListener("scroll", () => {
      if (this.#near().first !== this.#firstDrawn) this.#draw();
    });
    new ResizeObserver(() => this.#draw()).observe(element);
    addEventListener("beforeprint", () => this.#draw({ first: 0, end: this.items.length }));
    addEventListener("afterprint", () => this.#draw());
  }

  get current() {
    return this.items[this.#cursor];
  }

  /**
   * @param {Item[]} items
   * @param {Item | undefined} current
   * @param {ScrollLogicalPosition} block
   */
  show(items, current, block) {
    this.items = items;
    this.#canvas.style.setProperty("--rows", String(items.length));
    this.#moveTo(current ? items.indexOf(current) : -1, block);
  }

  /**
   * @param {string | undefined} key That of the row to return to. By default it is the current one.
   * @returns {Bookmark}
   */
  bookmark(key) {
    const index = this.items.findIndex((item) => item.key === key);
    return { cursor: index < 0 ? this.#cursor : index, scrollTop: this.element.scrollTop };
  }

  /** @param {Bookmark} bookmark */
  returnTo({ cursor, scrollTop }) {
    this.element.scrollTop = scrollTop;
    this.#moveTo(Math.min(cursor, this.items.length - 1), "nearest");
    this.element.focus();
    if (this.current) this.#handlers.move(this.current);
  }

  /** @param {number} rows */
  #step(rows) {
    this.#moveTo(Math.max(0, Math.min(this.#cursor + rows, this.items.length - 1)), "nearest");
    if (this.current) this.#handlers.move(this.current);
  }

  /**
   * @param {number} index
   * @param {ScrollLogicalPosition} block
   */
  #moveTo(index, block) {
    this.#cursor = index;
    this.#draw();
    this.#canvas.querySelector("[aria-selected=true]")?.scrollIntoView({ block });
    if (this.#near().first !== this.#firstDrawn) this.#draw();
  }

  /** Which rows are on the screen or close to it, and how many fit on it. */
  #near() {
    const rowHeight = this.#canvas.offsetHeight / this.items.length || Infinity;
    const page = Math.floor(this.element.clientHeight / rowHeight);
    const first = Math.max(0, Math.floor(this.element.scrollTop / rowHeight / BLOCK) - 1) * BLOCK;
    return { first, end: first + page + 3 * BLOCK, page };
  }

  /** @param {{ first: number, end: number }} range */
  #draw({ first, end } = this.#near()) {
    const rows = document.createDocumentFragment();
    for (const [index, item] of this.items.entries()) {
      // The current row is always there, since the list refers to it.
      if (index !== this.#cursor && (index < first || index >= end)) continue;
      const row = rows.appendChild(this.#handlers.draw(item, index));
      row.id = `${this.element.id}-${index}`;
      row.ariaSelected = String(index === this.#cursor);
      row.style.setProperty("--index", String(index));
      row.addEventListener("click", (event) => this.#handlers.activate(item, event));
    }
    this.#firstDrawn = first;
    this.#canvas.replaceChildren(rows);
    if (this.current)
      this.element.setAttribute("aria-activedescendant", `${this.element.id}-${this.#cursor}`);
    else this.element.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { page } = this.#near();
    /** @type {Record<string, number>} */
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step !== undefined) this.#step(step);
    else if (this.current && ["Enter", " "].includes(event.key)) this.#handlers.activate(this.current, event);
    else return;
    event.preventDefault();
  }
}
