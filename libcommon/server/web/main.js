// Shows the view that the address names.

import { addView } from "./add.js";
import { currentAddress } from "./address.js";
import { fill, h } from "./dom.js";
import { editView } from "./edit.js";
import { graphView } from "./graph.js";
import { noteView } from "./note.js";
import { notesView } from "./notes.js";
import { emptyState } from "./parts.js";
import { projectsView, rulesView } from "./projects.js";
import { reviewView } from "./review.js";
import { searchView } from "./search.js";
import { studyView } from "./study.js";
import { todayView } from "./today.js";
import { watchDrops } from "./upload.js";
import { overview, refreshOverview } from "./workspace.js";

/**
 * What a view is given. It returns its element, or a promise of it.
 * @typedef {object} Page
 * @property {Record<string, string>} params from the address
 * @property {AbortSignal} signal aborted when the view is left
 * @property {Record<string, () => void>} keys the view adds its shortcuts here
 * @property {() => void} onShown the view sets this to act once it is in the document
 * @property {() => Promise<void>} reload draws whichever view is current afresh
 */

const VIEWS = {
  today: todayView,
  search: searchView,
  notes: notesView,
  note: noteView,
  edit: editView,
  add: addView,
  graph: graphView,
  projects: projectsView,
  rules: rulesView,
  review: reviewView,
  study: studyView,
};
const NAVIGATION_OF = { note: "notes", edit: "notes", rules: "projects" };
const VIEW_OF_KEY = { "/": "search", n: "add" };

const main = document.querySelector("main");
const scrollOfVisit = new Map();
let visit = null;
let leaving = new AbortController();
let keys = {};

async function build(view, page) {
  try {
    if (!Object.hasOwn(VIEWS, view)) throw new Error(`There is no view called “${view}”.`);
    if (!overview.folders || view === "today" || view === "review") await refreshOverview();
    return await VIEWS[view](page);
  } catch (error) {
    return h("div.page", { role: "alert" }, emptyState("This cannot be shown", error.message,
      h("div.controls", h("button", { onclick: show }, "Try again"), h("a.button", { href: "#/today" }, "Today"))));
  }
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  keys = {};
  scrollOfVisit.set(visit, scrollY);
  if (!history.state) history.replaceState(Math.random(), "");
  visit = null;

  const { view, params } = currentAddress();
  const page = { params, signal: leaving.signal, keys: {}, onShown() {}, reload: show };
  for (const link of document.querySelectorAll("#side nav a")) {
    link.ariaCurrent = link.dataset.view === (NAVIGATION_OF[view] ?? view) ? "page" : null;
  }
  main.ariaBusy = "true";
  const content = await build(view, page);
  if (page.signal.aborted) return;

  fill(main, content);
  main.ariaBusy = "false";
  main.focus({ preventScroll: true });
  document.title = [main.querySelector("h1")?.textContent, "ReMe"].filter(Boolean).join(" · ");
  keys = page.keys;
  visit = history.state;
  scrollTo(0, scrollOfVisit.get(visit) ?? 0);
  page.onShown();
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea, select, dialog")) return;
  const view = VIEW_OF_KEY[event.key];
  const shortcut = keys[event.key] ?? (view && (() => (location.hash = `#/${view}`)));
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat) shortcut();
}

// The views that list what there is are drawn again, unless that would disturb someone who is typing.
function showNewFiles() {
  const isTyping = [...main.querySelectorAll("input:not([type])")].some(({ value }) => value);
  if (["today", "notes"].includes(currentAddress().view) && !isTyping) show();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", show);
document.addEventListener("keydown", pressKey);
document.querySelector("#skip").addEventListener("click", () => main.focus());
watchDrops(showNewFiles);
show();
