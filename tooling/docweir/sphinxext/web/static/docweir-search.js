// Answers search.html?q= from Pagefind's index. Where that cannot load, Sphinx's search answers.
(() => {
  const index = new URL("../_search/pagefind.js", document.currentScript.src);
  const top = new URL("..", index);
  const AT_ONCE = 20;
  const EXCERPT_WORDS = 32;
  const MOST_COMPARED = 60;
  const MOST_WORDS = 20;
  if (typeof Search === "undefined" || location.protocol === "file:") return;

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const parts = (text) => text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const wordsOf = (section) => section.content.split(/\s+/);

  // The terms that are options, paths or names in code, without the punctuation of a sentence.
  function literalsIn(query) {
    const terms = query.split(/\s+/).map((term) => fold(term).replace(/^["'(]+|["'),.:;?!]+$/g, ""));
    return terms.filter((term) => parts(term).length && /[-./_:=]/.test(term));
  }

  // For a word that it lacks, Pagefind answers with any word that starts it, even a single letter.
  async function isKnown(pagefind, word) {
    if ((await pagefind.search(`"${word}"`)).results.length) return true;
    const section = await (await pagefind.search(word)).results[0]?.data();
    return Boolean(section) && fold(section.content).includes(fold(word));
  }

  // Pagefind finds a literal by its start or by its parts. Those that have it as typed go first.
  async function byLiterals(pagefind, query, literals) {
    const [whole, loose] = await Promise.all([query, parts(query).join(" ")].map((q) => pagefind.search(q)));
    const candidates = [whole, loose].flatMap(({ results }) => results.slice(0, MOST_COMPARED));
    const texts = await Promise.all(candidates.map(async (result) => fold((await result.data()).content)));
    return [candidates.filter((_, at) => literals.every((literal) => texts[at].includes(literal))), loose.results];
  }

  async function find(query) {
    const pagefind = await import(index);
    const literals = /^".*"$/.test(query) ? [] : literalsIn(query);
    const [sure, likely] = literals.length
      ? await byLiterals(pagefind, query, literals)
      : [[], (await pagefind.search(query)).results];
    const known = await Promise.all(parts(query).slice(0, MOST_WORDS).map((word) => isKnown(pagefind, word)));
    const ranked = [...sure, ...(known.every(Boolean) ? likely : [])];
    // A section whose heading is the query comes first. The key is `heading_key` in records.py.
    const heading = parts(query).join(" ");
    const titled = heading ? (await pagefind.search(null, { filters: { heading } })).results : [];
    const exact = new Set(titled.map(({ id }) => id));
    const seen = new Set();
    const all = [...ranked.filter(({ id }) => exact.has(id)), ...titled, ...ranked];
    return all.filter(({ id }) => !seen.has(id) && seen.add(id));
  }

  // The stretch below the heading that has the most kinds of match.
  function excerpt(section, literals) {
    const words = wordsOf(section);
    const body = section.meta.title.split(/\s+/).length;
    const typed = [...words.keys()].filter((at) => literals.some((literal) => fold(words[at]).includes(literal)));
    const hits = (typed.length ? typed : section.locations).filter((at) => at >= body && at < words.length);
    const kinds = (start) =>
      new Set(hits.filter((at) => at >= start && at < start + EXCERPT_WORDS).map((at) => fold(words[at]).slice(0, 4))).size;
    const starts = hits.slice(0, MOST_COMPARED).map((at) => Math.max(body, at - 8));
    const start = starts.reduce((best, next) => (kinds(next) > kinds(best) ? next : best), starts[0] ?? body);
    const shown = words.slice(start, start + EXCERPT_WORDS);
    const marked = shown.flatMap((word, at) => [hits.includes(start + at) ? element("mark", {}, word) : word, " "]);
    return [start > body ? "… " : "", ...marked, start + shown.length < words.length ? "…" : ""];
  }

  function item(section, query) {
    const { address, title, trail } = section.meta;
    return element(
      "li",
      {},
      element("a", { href: new URL(`.${address}`, top) }, title),
      element("div", { className: "docweir-trail" }, trail ?? ""),
      element("p", { className: "context" }, ...excerpt(section, literalsIn(query))),
    );
  }

  async function show(query) {
    const results = await find(query);
    const list = element("ul", { className: "search", role: "list" });
    const more = element("button", { type: "button", className: "docweir-more" }, "More results");
    async function extend() {
      more.disabled = true;
      const next = results.slice(list.children.length, list.children.length + AT_ONCE);
      const sections = await Promise.all(next.map((result) => result.data()));
      list.append(...sections.map((section) => item(section, query)));
      Object.assign(more, { disabled: false, hidden: list.children.length === results.length });
    }
    more.addEventListener("click", extend);
    await extend();
    const summary = element("p", { className: "search-summary", role: "status" }, count(results.length));
    const title = element("h2", {}, _("Search Results"));
    document.getElementById("search-results").replaceChildren(title, summary, list, more);
  }

  // In the words that Sphinx has translations for.
  function count(resultCount) {
    if (!resultCount) {
      return _(
        "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've selected enough categories.",
      );
    }
    const one = "Search finished, found one page matching the search query.";
    const many = "Search finished, found ${resultCount} pages matching the search query.";
    // Sphinx's own `ngettext` gives nothing in languages whose rule for plurals yields a boolean.
    const plural = Number(Documentation.PLURAL_EXPR(resultCount));
    const text = Documentation.TRANSLATIONS[one]?.[plural] || (resultCount === 1 ? one : many);
    return text.replace("${resultCount}", resultCount);
  }

  const searchWithSphinx = Search.performSearch;
  Search.performSearch = (query) => show(query.trim()).catch(() => searchWithSphinx(query));
})();
