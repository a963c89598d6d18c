// The part of the address after the #, which says what is in view, so that it can be sent and Back works.
/* exported readAddress, parseAddress, writeAddress, fragment, leaveBookmark */

/**
 * @typedef {object} Address
 * @property {string | undefined} [key] The `Item.key` of the person or group in view.
 * @property {boolean} isByManager
 * @property {string} [find] A search, whose matches are listed in place of the tree.
 * @property {Mark} [marked] Likewise, a mark whose bearers are listed.
 */

/** Browsers ignore a page that changes its address many times a second, as a held key would. */
const ADDRESS_PAUSE = 150;

/** @type {Address | undefined} What is to be written when the pause is over. */
let unwritten;
/** @type {number | undefined} */
let pause;

/** @returns {Address} */
function readAddress() {
  unwritten = undefined;
  return parseAddress(location.hash);
}

/**
 * @param {string} text
 * @returns {Address}
 */
function parseAddress(text) {
  const fields = new URLSearchParams(text.slice(1));
  const kind = ["person", "group", "without"].find((kind) => fields.has(kind));
  return {
    key: kind && `${kind}=${fields.get(kind)}`,
    isByManager: fields.get("by") === "manager",
    find: fields.get("find")?.trim() || undefined,
    marked: /** @type {Mark[]} */ (Object.keys(MARKS)).find((mark) => mark === fields.get("marked")),
  };
}

/** @param {Address} address */
function fragment({ key, isByManager, find, marked }) {
  const fields = new URLSearchParams(key);
  if (isByManager) fields.set("by", "manager");
  if (find) fields.set("find", find);
  if (marked) fields.set("marked", marked);
  return `#${fields}`;
}

/**
 * @param {Address} address
 * @param {boolean} isStep Whether Back should return to the address before.
 */
function writeAddress(address, isStep) {
  if (isStep) {
    flushAddress();
    changeHistory("pushState", address);
  } else {
    unwritten = address;
    if (pause === undefined) flushAddress();
  }
}

/**
 * Keeps a place in a list with its address, for Back to return to.
 * @param {Address} address
 * @param {Bookmark} bookmark
 */
function leaveBookmark(address, bookmark) {
  flushAddress();
  changeHistory("replaceState", address, bookmark);
}

function flushAddress() {
  clearTimeout(pause);
  pause = unwritten && setTimeout(flushAddress, ADDRESS_PAUSE);
  if (unwritten) changeHistory("replaceState", unwritten);
  unwritten = undefined;
}

/**
 * @param {"pushState" | "replaceState"} change
 * @param {Address} address
 * @param {Bookmark} [bookmark]
 */
function changeHistory(change, address, bookmark) {
  try {
    const isNew = fragment(address) !== (location.hash || "#");
    if (isNew || bookmark) history[change](bookmark, "", fragment(address));
  } catch {
    // A preview in a mail or chat program may have no address to change, and the chart works without one.
  }
}
