// Making elements and words. Data only ever becomes text nodes and attributes, never markup.
/* exported byId, element, button, link, joined, counted, day, NUMBERS */

/** @typedef {Node | string | false | null | undefined} Content What is absent is skipped. */

const NUMBERS = new Intl.NumberFormat("en");
const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`chart.html has no #${id}`);
  return found;
}

/**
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

/**
 * @param {string} className
 * @param {(made: HTMLElement) => void} onClick
 * @param {Content[]} content
 */
function button(className, onClick, ...content) {
  const made = element("button", className, ...content);
  made.addEventListener("click", () => onClick(made));
  return made;
}

/**
 * @param {string} className
 * @param {string} target
 * @param {Content[]} content
 */
function link(className, target, ...content) {
  const made = element("a", className, ...content);
  made.setAttribute("href", target);
  return made;
}

/**
 * @param {Content[]} parts
 * @param {string} separator
 */
function joined(parts, separator) {
  return parts.flatMap((part) => (part ? [separator, part] : [])).slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many) {
  return `${NUMBERS.format(count)} ${count === 1 ? one : many}`;
}

/** @param {string} date */
function day(date) {
  return DATES.format(new Date(date));
}
