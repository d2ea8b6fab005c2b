// The preview's bar: the variant switcher, the findings, and the reload on save.
// All text is set with append(), never as markup.
import { keepPosition, reloadInPlace } from "./position.js";

const { variant, revision, allRevisions } = document.getElementById("docweir-bar").dataset;
const SEVERITIES = ["error", "warning", "suggestion"];
const CLOSED = "docweir-findings-closed";

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const switcher = element("nav", { ariaLabel: "Variant" });
const status = element("span", { className: "status", role: "status" });
const toggle = element("button", { type: "button" });
const failures = element("div", { className: "failures", role: "alert", hidden: true });
const list = element("ol", { ariaLabel: "Findings", tabIndex: 0, hidden: true });
const bar = element("div", { className: "bar" }, switcher, status, toggle);
const panel = element("aside", { ariaLabel: "docweir preview" }, failures, list, bar);
const host = element("div", { id: "docweir-preview" });
const styles = element("link", { rel: "stylesheet", href: "/.docweir/bar.css" });
host.attachShadow({ mode: "open" }).append(styles, panel);
document.body.append(host);
// The ends of the page and of the theme's sidebars stay reachable above the panel.
const room = document.head.appendChild(element("style", {}));
new ResizeObserver(() => {
  const height = `${panel.offsetHeight}px`;
  host.style.height = height;
  room.textContent = `.sidebar-sticky, .toc-sticky { height: calc(100vh - ${height}) }
    .wy-nav-side { bottom: ${height}; min-height: 0 }`;
}).observe(panel);

function showList() {
  list.hidden = !list.children.length || sessionStorage.getItem(CLOSED) === "yes";
  toggle.ariaExpanded = String(!list.hidden);
  toggle.disabled = !list.children.length;
}

toggle.addEventListener("click", () => {
  sessionStorage.setItem(CLOSED, list.hidden ? "no" : "yes");
  showList();
});

function samePageIn(name) {
  const page = location.pathname.split("/").slice(2).join("/");
  return `/${encodeURIComponent(name)}/${page}${location.search}${location.hash}`;
}

function variantLink(name) {
  const link = element("a", { href: samePageIn(name) }, name);
  link.addEventListener("click", () => {
    link.href = samePageIn(name);
    keepPosition();
  });
  if (name === variant) link.ariaCurrent = "page";
  return link;
}

function noteItem(note) {
  const variants = note.variants.length ? ` [${note.variants.join(", ")}]` : "";
  return element(
    "li",
    {},
    element("span", { className: `severity ${note.severity}` }, note.severity),
    " ",
    element("code", {}, note.place),
    " ",
    note.message,
    " ",
    element("span", { className: "rule" }, note.rule + variants),
  );
}

function summary(state) {
  const parts = SEVERITIES.filter((severity) => state.counts[severity]).map((severity) => {
    const count = state.counts[severity];
    return `${count} ${severity}${count === 1 ? "" : "s"}`;
  });
  if (state.stale && parts.length) return `${parts.join(", ")} (stale)`;
  return parts.join(", ") || (state.linting || state.failures.length ? "…" : "No findings");
}

function show(state) {
  if (switcher.dataset.names !== state.variants.join()) {
    switcher.dataset.names = state.variants.join();
    switcher.replaceChildren(...state.variants.map(variantLink));
  }
  status.textContent = state.building ? "Building…" : state.linting ? "Checking…" : "";
  failures.replaceChildren(...state.failures.map((failure) => element("p", {}, failure)));
  failures.hidden = !state.failures.length;
  toggle.textContent = summary(state);
  toggle.className = SEVERITIES.find((severity) => state.counts[severity]) ?? "";
  list.replaceChildren(...state.notes.map(noteItem));
  panel.classList.toggle("stale", state.stale);
  if (state.stale && state.notes.length) {
    list.prepend(element("li", { className: "why" }, "Stale: these are from before the error above."));
  }
  const more = Object.values(state.counts).reduce((a, b) => a + b, 0) - state.notes.length;
  if (more) list.append(element("li", {}, `${more} more. Run "docweir lint" to see them all.`));
  showList();
}

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// The server answers when there is news. Hidden tabs do not ask: a browser has few connections.
async function follow() {
  let known = "";
  for (;;) {
    if (document.hidden) {
      known = "";
      await pause(200);
      continue;
    }
    try {
      const query = new URLSearchParams({ variant, known });
      const state = await (await fetch(`/.docweir/state?${query}`)).json();
      if (!state.variants.includes(variant)) return location.assign(samePageIn(state.variants[0]));
      const othersChanged = allRevisions !== undefined && allRevisions !== state.allRevisions;
      if (state.revision !== revision || othersChanged) return reloadInPlace();
      if (state.version !== known) show(state);
      known = state.version;
    } catch {
      status.textContent = "The preview has stopped.";
      known = "";
      await pause(1000);
    }
  }
}

follow();
