// Sends readers of an old address on, and mends a few things for readers of long pages.
(() => {
  const { movedTo } = document.currentScript.dataset;

  function anchor() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  function forward() {
    const listed = document.getElementById("docweir-moved-anchors");
    const moved = listed && location.hash ? Object.entries(JSON.parse(listed.textContent)) : [];
    const address = moved.find(([, anchors]) => anchors.includes(anchor()))?.[0] ?? movedTo;
    if (address === undefined) return;
    const url = new URL(address, location.href);
    if (!address.includes("#")) url.hash = location.hash;
    if (location.search && !url.search) url.search = location.search;
    location.replace(url);
  }

  if (movedTo !== undefined) return forward();
  addEventListener("hashchange", forward);

  // The first column stays in view while a wide table scrolls sideways.
  function pinRowNames(table) {
    let covered = 0;
    for (const row of table.rows) {
      const name = row.cells[0];
      if (covered-- > 0 || !name) continue;
      covered = name.rowSpan - 1;
      if (name.colSpan > 1 || row.cells.length < 2) continue;
      name.classList.add("docweir-row-name");
      name.querySelectorAll("code span.pre").forEach(allowBreaks);
    }
  }

  // A long name in code breaks after its punctuation rather than at any letter.
  function allowBreaks(word) {
    if (word.children.length) return;
    const parts = word.textContent.split(/(?<=\w[./_])(?=\w)|(?<=[a-z])(?=[A-Z])/);
    word.replaceChildren(...parts.flatMap((part) => [document.createElement("wbr"), part]).slice(1));
  }

  addEventListener("DOMContentLoaded", () => {
    forward();
    if (matchMedia("(max-width: 63em)").matches) pinTables();
    else addEventListener("resize", pinTables, { once: true });
    showCurrentPage();
    // On a phone, Furo's sidebar is out of sight.
    const label = document.querySelector(".sidebar-drawer .docweir-variant");
    if (label) document.querySelector(".mobile-header .header-center")?.append(label.cloneNode(true));
    document.querySelector(".toc-drawer")?.addEventListener("click", ({ target }) => {
      if (target.closest("a")) document.getElementById("__toc").checked = false;
    });
  });

  // In a long sidebar, the page's own entry would be out of sight.
  function showCurrentPage() {
    const entry = document.querySelector(".sidebar-scroll .current-page > a");
    const list = entry?.closest(".sidebar-scroll");
    if (entry && entry.getBoundingClientRect().bottom > innerHeight) {
      list.scrollBy({ top: entry.getBoundingClientRect().top - innerHeight / 2, behavior: "instant" });
    }
  }

  function pinTables() {
    document.querySelectorAll(".table-wrapper > table.docutils").forEach(pinRowNames);
  }
})();
