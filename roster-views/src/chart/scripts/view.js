// Showing what the address says.
/* exported go, choose, jumpTo, outline, tree, hits, search, address, arrive, openCard */

const search = /** @type {HTMLInputElement} */ (byId("search"));
const PAGE_TITLE = document.title;

let address = readAddress();
/** Whether the address in view was only wandered to, so that the next may take its place in the history. */
let isPassing = false;

const tree = new List(byId("tree"), {
  draw: treeRow,
  move: (item) => choose(item, "wander"),
  activate(item, event) {
    // A click on the row itself never closes it, since it may only be meant to choose it.
    const isToggle =
      event.type !== "click" || (event.target instanceof Element && event.target.matches(".toggle"));
    item.isOpen = !isToggle || !item.isOpen;
    choose(item, isToggle ? "wander" : "step");
    openCard(item.children.length === 0);
  },
});

const hits = new List(byId("hits"), {
  draw(item, position) {
    const row = hitRow(item, address.marked);
    row.ariaPosInSet = String(position + 1);
    row.ariaSetSize = String(hits.items.length);
    return row;
  },
  move: showCard,
  activate: jumpTo,
});

function outline() {
  return address.isByManager ? byManager : byGroup;
}

/**
 * @typedef {"jump" | "step" | "wander" | "adjust"} Going Back undoes a jump, a step, or all the wandering since
 *   one. A jump also centres the row.
 *
 * @param {Address} next
 * @param {Going} how
 */
function go(next, how) {
  const isStep = how === "wander" ? !isPassing : how !== "adjust";
  if (isStep && document.body.matches(".listing")) leaveBookmark(address, hits.bookmark(next.key));
  isPassing = how === "wander" && (isPassing || fragment(next) !== fragment(address));
  address = next;
  writeAddress(next, isStep);
  showAddress(how === "jump" ? "center" : "nearest");
}

/** Shows the address that the browser has come to: at first, by Back or Forward, or by hand. */
function arrive() {
  const wasInList = document.activeElement?.matches(".list");
  address = readAddress();
  isPassing = false;
  showAddress("center");
  openCard(Boolean(itemOf(address.key)?.person));
  const isListing = document.body.matches(".listing");
  if (isListing && history.state) hits.returnTo(history.state);
  else if (wasInList) (isListing ? hits : tree).element.focus();
}

/**
 * @param {Item | undefined} item
 * @param {Going} how
 */
function choose(item, how) {
  go({ key: item?.key, isByManager: address.isByManager }, how);
}

/**
 * Goes to a match, in the tree that is in view if it is in that one.
 * @param {Item} item
 */
function jumpTo({ key }) {
  go({ key, isByManager: outline().byKey.has(key) ? address.isByManager : !address.isByManager }, "jump");
  openCard(true);
  tree.element.focus();
}

/** @param {ScrollLogicalPosition} block */
function showAddress(block) {
  const { key, isByManager, find: query, marked: mark } = address;
  byId("by-group").ariaPressed = String(!isByManager);
  byId("by-manager").ariaPressed = String(isByManager);
  if (search.value.trim() !== (query ?? "")) search.value = query ?? "";

  const found = mark ? marked(mark) : query ? find(query) : undefined;
  const chosen = itemOf(key);
  document.title = chosen && !found ? `${fullName(chosen)} · ${PAGE_TITLE}` : PAGE_TITLE;
  document.body.classList.toggle("listing", Boolean(found));
  hits.element.classList.toggle("dated", Boolean(mark && found?.some((item) => occasion(item, mark))));
  if (found) {
    byId("status").textContent = mark
      ? meaning(mark, found.length)
      : counted(found.length, "match", "matches");
    hits.show(found, found[0], "nearest");
    showCard(found[0]);
  } else {
    const missing = key?.startsWith("person") ? "The person" : "The group";
    const trouble =
      people.length === 0
        ? "Nobody is in the roster yet"
        : key && !chosen
          ? `${missing} in this link is not in this chart`
          : "";
    byId("status").textContent = trouble;
    showTree(chosen, block);
    showCard(chosen);
  }
}

/**
 * Shows the tree opened as far as `chosen`. In the tree of managers, a group's head stands for it.
 * @param {Item | undefined} chosen
 * @param {ScrollLogicalPosition} block
 */
function showTree(chosen, block) {
  const { byKey } = outline();
  const row = chosen && (byKey.get(chosen.key) ?? byKey.get(headOf(chosen)?.key));
  for (const above of row ? ancestors(row) : []) above.isOpen = true;
  // Whoever jumps to a team has come to see who is in it.
  if (row && block === "center") row.isOpen = true;
  // On a phone the card takes room from the tree, so it has to be there before the row is scrolled to.
  document.body.classList.toggle("chosen", Boolean(chosen));
  tree.show(outline().visible(), row, block);
}

/** @param {Item | undefined} item */
function showCard(item) {
  byId("card-top").hidden = !item;
  byId("card-heading").replaceChildren(...(item ? cardHeading(item) : []));
  byId("facts").replaceChildren(...(item ? [cardFacts(item)] : overview()));
  byId("facts").scrollTop = 0;
  byId("copy").hidden = !item || !navigator.clipboard || document.body.matches(".listing");
  byId("copy").textContent = "Copy link";
}

/**
 * On a narrow screen the card is only a heading under the tree, until it is opened over it.
 * @param {boolean} isOpen
 */
function openCard(isOpen) {
  byId("card-toggle").ariaExpanded = String(isOpen);
}
