// Search in the header. Pagefind and its index load on first use.

const siteTop = new URL("../../", import.meta.url);
const box = document.querySelector("header .kg-search");
const input = box.querySelector("input");
const panel = box.querySelector(".kg-search__panel");
const status = box.querySelector("[role=status]");
const menus = [...box.querySelectorAll("select")];
const list = box.querySelector("ol");
const more = box.querySelector(".kg-search__more");

const PAGE_SIZE = 8;
const TYPING_PAUSE = 120;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]+/g;
const ADDED_SPACE = /(?<=[\u3001-\u9fff\uf900-\uffef])\s+(?=[\u3001-\u9fff\uf900-\uffef])/g;

let loading;
let unshown = [];
let latest = 0;

function pagefind() {
  loading ??= import(new URL("_kg/search/pagefind.js", siteTop)).then(async (module) => {
    const filters = await module.filters();
    for (const menu of menus) {
      const values = Object.keys(filters[menu.name] ?? {}).sort((a, b) => a.localeCompare(b));
      menu.append(...values.map((value) => new Option(value, value)));
      menu.hidden = values.length < (menu.name === "kind" ? 2 : 1);
    }
    return module;
  });
  return loading;
}

// The index holds Chinese as overlapping pairs of characters: see search.py.
function asPairs(query) {
  const pairs = (run) => [...run.slice(1)].map((second, at) => run[at] + second).join(" ") || run;
  return query.replace(UNSPACED, (run) => ` ${pairs(run)} `).trim();
}

function exactName(query) {
  const bytes = new TextEncoder().encode(query.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return `zz${[...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")}0`;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Built from text, never from HTML, so that nothing a page says can become markup.
function excerpt(found, title, query) {
  const text = new DOMParser().parseFromString(found.excerpt, "text/html").body;
  const marked = [...text.querySelectorAll("mark")].map((mark) => mark.textContent.trim());
  const words = [...marked.filter((word) => !word.match(UNSPACED)), ...(query.match(UNSPACED) ?? [])];
  const escaped = words.filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // The title stands just above, so an excerpt from the top of the page does not repeat it.
  const whole = joined(text.textContent).trim();
  const rest = whole.startsWith(title) && whole.slice(title.length).match(/^\s*[.。]\s*(.*)/s);
  const shown = rest ? rest[1] : whole;
  const pieces = escaped.length
    ? shown.split(new RegExp(`(${escaped.sort((a, b) => b.length - a.length).join("|")})`))
    : [shown];
  return element("p", ...pieces.map((piece, at) => (at % 2 ? element("mark", piece) : piece)));
}

function joined(text) {
  return text.replace(UNSPACED, (pair) => pair[0]).replace(ADDED_SPACE, "");
}

function row(found, query) {
  const sections = (found.sub_results ?? []).filter((each) => each.anchor);
  const best = sections.sort((a, b) => b.locations.length - a.locations.length)[0];
  const isTitleHit = found.meta.name.toLowerCase().includes(query.toLowerCase());
  const section = best && !isTitleHit ? best : null;
  const heading = section && joined(section.title).trim().replace(/。$/, "");
  const link = element("a", element("strong", found.meta.name));
  link.append(" ", element("small", [found.meta.kind, heading].filter(Boolean).join(" · ")));
  link.append(excerpt(section ?? found, heading ?? found.meta.name, query));
  link.href = new URL(found.meta.href + (section ? `#${encodeURIComponent(section.anchor.id)}` : ""), siteTop);
  return element("li", link);
}

async function showMore(turn, replaces) {
  const query = input.value.trim();
  const found = await Promise.all(unshown.splice(0, PAGE_SIZE).map((result) => result.data()));
  if (turn !== latest) return;
  const rows = found.map((each) => row(each, query));
  if (replaces) list.replaceChildren(...rows);
  else list.append(...rows);
  more.hidden = !unshown.length;
  if (!replaces) rows[0]?.firstChild.focus();
}

async function find(module, query, filters) {
  const ask = async (words) => (await module.search(words, { filters })).results;
  if (!query) return Object.keys(filters).length ? ask(null) : [];
  const runs = query.match(UNSPACED);
  await module.options({ excerptLength: runs ? 60 : 28 });
  const name = exactName(query);
  let [found, named] = await Promise.all([ask(asPairs(query)), ask(name)]);
  // Pagefind does not rank a phrase's results, so they only narrow those of its pairs.
  // A long phrase that no page holds is left to match in parts.
  if (runs?.[0] === query && query.length > 2) {
    const whole = new Set((await ask(`"${asPairs(query)}"`)).map((result) => result.id));
    if (whole.size || query.length === 3) found = found.filter((result) => whole.has(result.id));
  }
  const pages = await Promise.all(named.slice(0, 3).map((result) => result.data()));
  const first = new Set(named.filter((_, at) => pages[at]?.meta.exact?.split(" ").includes(name)).map((result) => result.id));
  return [...found.filter((result) => first.has(result.id)), ...found.filter((result) => !first.has(result.id))];
}

async function search() {
  const turn = ++latest;
  const query = input.value.trim();
  const chosen = menus.filter((menu) => menu.value).map((menu) => [menu.name, menu.value]);
  try {
    const module = await pagefind();
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
    const results = turn === latest && (await find(module, query, Object.fromEntries(chosen)));
    if (turn !== latest) return;
    unshown = [...results];
    await showMore(turn, true);
    if (turn !== latest) return;
    const label = box.dataset[["none", "one"][results.length] ?? "many"];
    status.textContent = query || chosen.length ? label.replace("{count}", results.length) : "";
  } catch {
    status.textContent = box.dataset.failed;
  }
}

function setOpen(isOpen) {
  panel.hidden = !isOpen;
  box.classList.toggle("kg-open", isOpen);
}

function onKey(event) {
  if (event.isComposing || event.target.matches("select")) return;
  const stops = [input, ...list.querySelectorAll("a"), ...(more.hidden ? [] : [more])];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === "Enter" && event.target === input) {
    list.querySelector("a")?.click();
  } else if (event.key === "Escape") {
    setOpen(false);
    document.activeElement.blur();
  }
}

box.hidden = false;
box.addEventListener("keydown", onKey);
input.addEventListener("focus", () => {
  setOpen(true);
  if (!loading) search();
});
box.addEventListener("input", () => {
  setOpen(true);
  search();
});
more.addEventListener("click", () => showMore(latest, false));
list.addEventListener("click", () => setOpen(false));
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, (event) => box.contains(event.target) || setOpen(false));
}
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.("input, textarea, select");
  if ((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    input.focus();
    input.select();
  }
});
