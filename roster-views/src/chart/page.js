// Connects the controls to the two trees and to the list of matches.

/** @type {Chart} */
const chart = JSON.parse(byId("data").textContent);
const byGroup = new Outline(chart.byGroup, chart.people);
const byManager = new Outline(chart.byManager, chart.people);
const groups = byGroup.items.filter((item) => item.line.group !== undefined);
const index = new Index([...groups, ...byManager.places.values()]);
const search = /** @type {HTMLInputElement} */ (byId("search"));
let view = byGroup;

const tree = new List(byId("tree"), {
  draw: (item) => treeRow(item, placesOf(item)),
  select: showDetails,
  activate: (item) => setOpen(item, !item.isOpen),
});
const hits = new List(byId("hits"), {
  draw(item, position) {
    const row = hitRow(item, placesOf(item));
    row.ariaPosInSet = String(position + 1);
    row.ariaSetSize = String(hits.items.length);
    return row;
  },
  select: showDetails,
  activate: goToHit,
});

byId("by-group").addEventListener("click", () => switchTo(byGroup));
byId("by-manager").addEventListener("click", () => switchTo(byManager));
byId("expand").addEventListener("click", () => setAllOpen(true));
byId("collapse").addEventListener("click", () => setAllOpen(false));
byId("back").addEventListener("click", leaveHits);
tree.element.addEventListener("keydown", onTreeKey);
search.addEventListener("input", onSearch);
search.addEventListener("keydown", onSearchKey);
addEventListener("keydown", onPageKey);

const everybody = counted(byGroup.places.size, "person", "people");
const summary = `${everybody} in ${counted(groups.length, "group", "groups")} · ${day(chart.drawn)}`;
byId("summary").textContent = summary;
byId("legend").append(
  ...legend([...byGroup.items, ...byManager.items], chart.since, (items, caption) => {
    search.value = "";
    showHits(items, caption);
    hits.element.focus();
  }),
);
showTree(undefined);

/**
 * Shows the current view, opened as far as `current`.
 * @param {Item | undefined} current
 * @param {ScrollLogicalPosition} [block]
 */
function showTree(current, block) {
  for (const above of current ? ancestors(current) : []) above.isOpen = true;
  byId("by-group").ariaPressed = String(view === byGroup);
  byId("by-manager").ariaPressed = String(view === byManager);
  showPane(tree, view.items.length > 0 ? "" : "Nobody is in the roster yet");
  tree.show(view.visible(), current, block);
}

/**
 * @param {Item[]} items
 * @param {string} caption
 */
function showHits(items, caption) {
  showPane(hits, caption);
  hits.show(items, undefined);
}

/**
 * @param {List} list
 * @param {string} status
 */
function showPane(list, status) {
  for (const id of ["tree", "expand", "collapse"]) byId(id).hidden = list !== tree;
  for (const id of ["hits", "back"]) byId(id).hidden = list !== hits;
  byId("status").textContent = status;
}

/** @param {Item | undefined} item */
function showDetails(item) {
  byId("details").replaceChildren(...(item ? details(item, placesOf(item), goTo) : []));
}

/**
 * @param {Item} item
 * @returns {Places}
 */
function placesOf(item) {
  const inGroups = item.person ? byGroup.places.get(item.person) : item;
  return { inGroups, inManagers: byManager.places.get(item.person) };
}

/** @param {Item} item */
function goTo(item) {
  view = byGroup.items.includes(item) ? byGroup : byManager;
  showTree(item, "center");
  tree.element.focus();
}

/**
 * Stays in the current view if the match is in it.
 * @param {Item} item
 */
function goToHit(item) {
  goTo(view.places.get(item.person) ?? item);
}

/** @param {Outline} outline */
function switchTo(outline) {
  view = outline;
  showTree(view.places.get(tree.current?.person), "center");
}

function leaveHits() {
  search.value = "";
  showTree(tree.current);
  tree.element.focus();
}

/**
 * @param {Item} item
 * @param {boolean} isOpen
 */
function setOpen(item, isOpen) {
  item.isOpen = isOpen;
  showTree(item);
}

/** @param {boolean} isOpen */
function setAllOpen(isOpen) {
  for (const item of view.items) item.isOpen = isOpen;
  showTree(isOpen ? tree.current : undefined);
}

function onSearch() {
  if (search.value.trim() === "") {
    showTree(tree.current);
  } else {
    const found = index.find(search.value);
    showHits(found, counted(found.length, "match", "matches"));
  }
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  // While an input method is composing, as for Chinese, these keys choose among its candidates.
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  onSearch();
  if (hits.element.hidden) tree.element.focus();
  else if (hits.current && event.key === "Enter") goToHit(hits.current);
  else if (hits.current) hits.element.focus();
}

/**
 * The keys that a tree has beyond those of any list.
 * @param {KeyboardEvent} event
 */
function onTreeKey(event) {
  const item = tree.current;
  if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
  const [child] = item.children;
  if (event.key === "ArrowRight") {
    if (child && item.isOpen) showTree(child);
    else setOpen(item, true);
  } else if (event.key === "ArrowLeft") {
    if (child && item.isOpen) setOpen(item, false);
    else showTree(item.parent ?? item);
  } else if (/^[\p{L}\p{N}]$/u.test(event.key)) {
    const after = tree.items.indexOf(item) + 1;
    const onward = [...tree.items.slice(after), ...tree.items.slice(0, after)];
    showTree(onward.find(({ name }) => fold(name).startsWith(fold(event.key))) ?? item);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
  if (event.key === "Escape" && !event.isComposing) {
    leaveHits();
  } else if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
    search.select();
  }
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many) {
  return `${NUMBERS.format(count)} ${count === 1 ? one : many}`;
}

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`page.html has no #${id}`);
  return found;
}
