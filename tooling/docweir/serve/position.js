// Keeps the writer's place in the text over a reload, and over a switch to another variant.
// Pixels would not do: the text above that place changes.
const KEY = "docweir-position";
const BLOCKS = "h1, h2, h3, h4, h5, h6, p, pre, dt";
const page = location.pathname.split("/").slice(2).join("/");
const main = document.querySelector("[role=main]") ?? document.body;
const textOf = (block) => block.textContent.trim().slice(0, 120);
const sectionOf = (block) => block.closest("section")?.id ?? "";
const topOf = (block) => block.getBoundingClientRect().top;

let kept = JSON.parse(sessionStorage.getItem(KEY));
sessionStorage.removeItem(KEY);
if (kept?.page !== page) kept = null;
let restoredTo = scrollY;

function blocks() {
  return [...main.querySelectorAll(BLOCKS)].filter((block) => block.offsetHeight);
}

// The first blocks in view, and then those above, in case that text is gone next time.
function landmarks() {
  const all = blocks();
  const inView = all.findIndex((block) => block.getBoundingClientRect().bottom > 0);
  const first = inView < 0 ? all.length : inView;
  const above = all.slice(0, first).reverse();
  const headings = above.filter((block) => block.matches("section > :is(h1, h2, h3, h4, h5, h6)"));
  return [...all.slice(first, first + 5), ...above.slice(0, 5), ...headings].map((block) => {
    const [text, section] = [textOf(block), sectionOf(block)];
    const alike = all.filter((other) => sectionOf(other) === section && textOf(other) === text);
    return { text, section, ordinal: alike.indexOf(block), top: Math.max(topOf(block), -innerHeight / 2) };
  });
}

function restore() {
  const all = blocks();
  for (const { text, section, ordinal, top } of kept.landmarks) {
    const alike = all.filter((block) => textOf(block) === text);
    const block = alike.filter((each) => sectionOf(each) === section)[ordinal] ?? (alike.length === 1 && alike[0]);
    if (block) {
      scrollBy({ top: topOf(block) - top, behavior: "instant" });
      break;
    }
  }
  restoredTo = scrollY;
}

// Until the writer scrolls, the place stays wanted, even while a mistake hides its text.
export function keepPosition() {
  const stillWanted = kept && Math.abs(scrollY - restoredTo) < 2;
  const position = stillWanted ? kept : { page, landmarks: scrollY ? landmarks() : [] };
  sessionStorage.setItem(KEY, JSON.stringify(position));
}

export function reloadInPlace() {
  keepPosition();
  history.scrollRestoration = "manual";
  location.reload();
}

function settle() {
  if (kept) restore();
  history.scrollRestoration = "auto";
}

if (kept) restore();
if (document.readyState === "complete") settle();
else addEventListener("load", () => requestAnimationFrame(settle));
