// A scrolling list with a cursor. Only the rows near the screen exist, so its length costs nothing.
/* exported List */

/** Rows are drawn in blocks of this many, so that most scrolling draws nothing. */
const BLOCK = 20;

class List {
  /** @type {Item[]} */
  items = [];
  #cursor = 0;
  #firstDrawn = 0;
  #canvas = document.createElement("div");
  #handlers;

  /**
   * @param {HTMLElement} element It keeps the focus, and names its current row to screen readers.
   * @param {object} handlers
   * @param {(item: Item, index: number) => HTMLElement} handlers.draw
   * @param {(item: Item | undefined) => void} handlers.select Called when the cursor is placed.
   * @param {(item: Item) => void} handlers.activate Called for a click, Enter or Space.
   */
  constructor(element, handlers) {
    this.element = element;
    this.#handlers = handlers;
    this.#canvas.role = "none";
    element.append(this.#canvas);
    element.addEventListener("keydown", (event) => this.#onKey(event));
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
   * @param {Item | undefined} current The first item stands in if this is not among them.
   * @param {ScrollLogicalPosition} block
   */
  show(items, current, block = "nearest") {
    this.items = items;
    this.#canvas.style.setProperty("--rows", String(items.length));
    this.#moveTo(current ? items.indexOf(current) : 0, block);
  }

  /**
   * @param {number} index
   * @param {ScrollLogicalPosition} block
   */
  #moveTo(index, block = "nearest") {
    this.#cursor = Math.max(0, Math.min(index, this.items.length - 1));
    this.#handlers.select(this.current);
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
      row.addEventListener("click", () => {
        this.#cursor = index;
        this.#handlers.activate(item);
      });
    }
    this.#firstDrawn = first;
    this.#canvas.replaceChildren(rows);
    if (this.current)
      this.element.setAttribute("aria-activedescendant", `${this.element.id}-${this.#cursor}`);
    else this.element.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.current || event.altKey || event.ctrlKey || event.metaKey) return;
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
    if (step !== undefined) this.#moveTo(this.#cursor + step);
    else if (event.key === "Enter" || event.key === " ") this.#handlers.activate(this.current);
    else return;
    event.preventDefault();
  }
}
