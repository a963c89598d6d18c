// Finding people and groups.
/* exported find, fold */

/** @type {Record<string, string>} How the letters that are no plain letter with an accent are typed. */
const PLAIN = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ŧ: "t",
  ŋ: "n",
  ə: "e",
  ς: "σ",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};

/** @type {Record<string, string>} How some letters are also typed, as in Mueller. */
const SPELT_OUT = { ä: "ae", ö: "oe", ø: "oe", ü: "ue", å: "aa", đ: "dj" };

/** What people paste, with the part that says who is meant. */
const WRAPPERS = [
  /\bgithub\.com\/([\w-]+)/i,
  /([\w-]+)@users\.noreply\.github\.com/i,
  /mailto:([^\s?>]+)/i,
  /<([^\s<>@]+@[^\s<>]+)>/,
];

/** @type {{ item: Item, names: string, title: string }[] | undefined} It is made for the first search. */
let index;

/**
 * The people and groups that have every word of `query`. Some of the words, but not all, may instead start a
 * word in the name of a group above them. Whole names come first, then starts of names, then the rest.
 * @param {string} query
 */
function find(query) {
  const unwrapped = WRAPPERS.map((wrapper) => wrapper.exec(query)?.[1]).find(Boolean) ?? query;
  // An address that was copied from a sentence or a list of recipients brings their punctuation along.
  const meant = unwrapped.replace(/(@\S*?)[.,;:!?)\]>。，；]+(?=\s|$)/g, "$1");
  const phrase = fold(meant);
  const words = [...new Set(meant.split(/\s+/).flatMap((word) => fold(word).split(" ")))].filter(Boolean);
  const teams = words.map(groupsAtOrUnder);

  /** @type {[Item[], Item[], Item[], Item[]]} */
  const ranks = [[], [], [], []];
  index ??= [...groups, ...byManager.items.filter((item) => item.person)].map(entry);
  for (const { item, names, title } of index) {
    const isOwn = words.map((word) => names.includes(word) || title.includes(` ${word}`));
    const group = byGroup.byKey.get(item.key)?.parent;
    if (!isOwn.includes(true) || !isOwn.every((own, at) => own || teams[at]?.has(group))) continue;
    const isNamed = words.every((word) => names.includes(word));
    ranks[names.includes(`\n${phrase}\n`) ? 0 : names.includes(`\n${phrase}`) ? 1 : isNamed ? 2 : 3].push(
      item,
    );
  }
  return ranks.flat();
}

/** @param {Item} item */
function entry(item) {
  const { englishName, email, login, title } = item.person ?? {};
  const names = [item.name, englishName ?? ""];
  const speltOut = names.map((name) => respell(name.normalize().toLowerCase(), SPELT_OUT));
  const fields = [...names, ...speltOut, email, login, login && `@${login}`].map((field) =>
    fold(field ?? ""),
  );
  return { item, names: `\n${fields.join("\n")}\n`, title: ` ${fold(title ?? "")}` };
}

/**
 * The groups with a word that starts with `word`, and those under them.
 * @param {string} word
 */
function groupsAtOrUnder(word) {
  // Chinese has no spaces to show where a word starts.
  const start = /^\p{sc=Han}/u.test(word) ? word : ` ${word}`;
  /** @type {Set<Item | undefined>} */
  const found = new Set();
  for (const group of groups)
    if (found.has(group.parent) || ` ${fold(group.name)}`.includes(start)) found.add(group);
  return found;
}

/**
 * Evens out case, accents, full-width forms, apostrophes, dashes and the spaces that pad a Chinese name.
 * @param {string} text
 */
function fold(text) {
  const bare = text
    .replace(/['’‘‛ʼʻ′＇´`\p{Cf}]/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  return respell(bare, PLAIN)
    .replace(/[\s\p{Pd},·・•/›()"“”]+/gu, " ")
    .replace(/(\p{sc=Han}) (?=\p{sc=Han})/gu, "$1")
    .trim();
}

/**
 * @param {string} text
 * @param {Record<string, string>} spellings
 */
function respell(text, spellings) {
  return text.replace(/[^ -~]/g, (letter) => spellings[letter] ?? letter);
}
