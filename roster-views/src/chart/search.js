// Finding people and groups.
/* exported Index */

class Index {
  /** @param {Item[]} items */
  constructor(items) {
    this.entries = items.map((item) => {
      const { englishName, email, login } = item.person ?? {};
      const fields = [item.name, englishName, email, login, login && `@${login}`];
      return { item, text: fold(`\n${fields.join("\n")}\n`) };
    });
  }

  /**
   * The items that have every word of `query`. Those with a field that is the query come first, and
   * then those with a field that starts with it.
   * @param {string} query
   */
  find(query) {
    const words = fold(query).trim().split(/\s+/);
    const phrase = words.join(" ");
    /** @param {string} text */
    const rank = (text) => (text.includes(`\n${phrase}\n`) ? 0 : text.includes(`\n${phrase}`) ? 1 : 2);
    return this.entries
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ item, text }) => ({ item, rank: rank(text) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}

/**
 * Evens out case, accents and full-width forms.
 * @param {string} text
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
