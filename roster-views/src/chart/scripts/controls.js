// Connects the buttons and the keys, and shows the page.

byId("by-group").addEventListener("click", () => switchTree(false));
byId("by-manager").addEventListener("click", () => switchTree(true));
byId("expand").addEventListener("click", () => setAllOpen(true));
byId("collapse").addEventListener("click", () => setAllOpen(false));
byId("back").addEventListener("click", leaveHits);
byId("card-top").addEventListener("click", () => openCard(byId("card-toggle").ariaExpanded !== "true"));
byId("copy").addEventListener("click", copyLink);
tree.element.addEventListener("keydown", onTreeKey);
search.addEventListener("input", onSearch);
search.addEventListener("keydown", onSearchKey);
addEventListener("keydown", onPageKey);
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("click", followLink);
addEventListener("popstate", arrive);

const summary = `${counted(people.length, "person", "people")} in ${counted(groups.length, "group", "groups")}`;
byId("summary").textContent = `${summary} · ${day(chart.day)}`;
for (const mark of /** @type {Mark[]} */ (Object.keys(MARKS))) {
  const { length } = marked(mark);
  const list = () => {
    go({ key: address.key, isByManager: address.isByManager, marked: mark }, "step");
    hits.element.focus();
  };
  const chip = button(
    mark,
    list,
    element("span", "mark", `${NUMBERS.format(length)} ${MARKS[mark].label.toLowerCase()}`),
  );
  chip.title = meaning(mark, length);
  if (length > 0) byId("legend").append(chip);
}
if (chart.calendar) offerDays(chart.calendar);
arrive();

/**
 * Keeps the match under the cursor, or whoever is chosen, in view.
 * @param {boolean} isByManager
 */
function switchTree(isByManager) {
  const match = document.body.matches(".listing") ? hits.current : undefined;
  go({ key: match?.key ?? address.key, isByManager }, "jump");
  openCard(false);
}

/** @param {boolean} isOpen */
function setAllOpen(isOpen) {
  for (const item of outline().items) item.isOpen = isOpen;
  choose(isOpen ? itemOf(address.key) : undefined, "wander");
  openCard(false);
}

function leaveHits() {
  go({ key: address.key, isByManager: address.isByManager }, "step");
  openCard(false);
  tree.element.focus();
}

function onSearch() {
  const query = search.value.trim() || undefined;
  // A whole search is one step in the history, however many keys it took.
  const how = Boolean(query) === Boolean(address.find) ? "adjust" : "step";
  go({ key: address.key, isByManager: address.isByManager, find: query }, how);
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  // While an input method is composing, as for Chinese, these keys choose among its candidates.
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  if (!document.body.matches(".listing")) tree.element.focus();
  else if (hits.current && event.key === "Enter") jumpTo(hits.current);
  else if (hits.current) hits.element.focus();
}

/**
 * The keys that a tree has beyond those of any list.
 * @param {KeyboardEvent} event
 */
function onTreeKey(event) {
  const item = tree.current;
  if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
  const child = item.isOpen ? item.children[0] : undefined;
  if (event.key === "ArrowRight") {
    item.isOpen = true;
    choose(child ?? item, "wander");
  } else if (event.key === "ArrowLeft") {
    item.isOpen = false;
    choose(child ? item : (item.parent ?? item), "wander");
  } else if (/^[\p{L}\p{N}]$/u.test(event.key)) {
    const after = tree.items.indexOf(item) + 1;
    const onward = [...tree.items.slice(after), ...tree.items.slice(0, after)];
    choose(onward.find(({ name }) => fold(name).startsWith(fold(event.key))) ?? item, "wander");
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
  if (event.key === "Escape" && !event.isComposing) {
    leaveHits();
  } else if (
    event.key === "/" &&
    !(event.target instanceof HTMLInputElement) &&
    !event.ctrlKey &&
    !event.metaKey
  ) {
    event.preventDefault();
    search.focus();
    search.select();
  }
}

/**
 * The first click of a double click can put somebody else under the pointer.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest(".list, #details")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/**
 * Follows a link within the page, unless a key asks for another tab.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const target =
    event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const next = parseAddress(target);
  go(next, "jump");
  (next.marked ? hits : tree).element.focus();
}

async function copyLink() {
  const url = new URL(fragment(address), location.href);
  url.username = url.password = "";
  const said = navigator.clipboard.writeText(url.href).then(
    () => "Copied",
    () => "Copy it from the address bar",
  );
  byId("copy").textContent = await said;
}

/** @param {NonNullable<Chart["calendar"]>} calendar */
function offerDays({ first, last }) {
  const date = /** @type {HTMLInputElement} */ (byId("date"));
  const reset = () => {
    Object.assign(date, { min: first, max: last, value: chart.day });
    byId("show-date").hidden = true;
  };
  reset();
  // Back brings the page as it was left, with the other day in the picker.
  addEventListener("pageshow", reset);
  /** @param {string} query */
  const load = (query) => location.assign(`${location.pathname}${query}${fragment(address)}`);
  byId("calendar").hidden = false;
  byId("today").hidden = chart.day === last;
  byId("today").addEventListener("click", () => load(""));
  // A date that is being typed passes through others, so nothing is loaded until it is asked for.
  date.addEventListener("input", () => (byId("show-date").hidden = date.value === chart.day));
  byId("calendar").addEventListener("submit", (event) => {
    event.preventDefault();
    load(`?at=${date.value}`);
  });
}
