// Search as you type.

import { amendAddress } from "./address.js";
import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { counted, stem } from "./format.js";
import { emptyState, heading, kindBadge, noteLink, problem, section, tagList } from "./parts.js";
import { passage } from "./passage.js";
import { overview } from "./workspace.js";

const PAUSE_MS = 120;
const BATCH = 40;

function scopes() {
  const { digest, daily } = overview.folders;
  return {
    "": { text: "Best sources" },
    all: { text: "Everything", in: "notes,resource,session" },
    digest: { text: "Digest", under: digest },
    wiki: { text: "Digest: wiki", under: `${digest}/wiki` },
    procedure: { text: "Digest: procedure", under: `${digest}/procedure` },
    personal: { text: "Digest: personal", under: `${digest}/personal` },
    daily: { text: "Daily notes", under: daily },
    resource: { text: "Documents", in: "resource" },
    session: { text: "Conversations", in: "session" },
  };
}

function requestFor({ q, scope, tag, from, to }, limit) {
  const { in: areas, under } = scopes()[scope] ?? {};
  const filters = { in: areas, under, tags: tag && [tag], start_date: from, end_date: to };
  const chosen = Object.fromEntries(Object.entries(filters).filter(([, value]) => value));
  return { query: q.trim() || tag.replaceAll("_", " "), limit, highlight: true, ...chosen };
}

function resultRow(hits) {
  const [hit] = hits;
  const { element, line } = passage(hits);
  return h("li.row.hit",
    h("h3", noteLink(hit.path, hit.name || stem(hit.path), line)),
    h("p.meta", kindBadge(hit.path), h("span", `${hit.path}:${line}`), hit.date && h("time", hit.date)),
    element);
}

function searchForm(params, tags) {
  const choice = (label, name, options) => h("label", label, h("select", { name },
    options.map(([value, text]) => h("option", { value, selected: value === params[name] }, text))));
  const day = (label, name) => h("label", label, h("input", { type: "date", name, value: params[name] }));
  const choosable = [...new Set([...tags, params.tag].filter(Boolean))].sort();
  return h("form.search", { role: "search" },
    h("input.query", {
      type: "search", name: "q", value: params.q, autocomplete: "off",
      "aria-label": "Search your memory", placeholder: "Search your memory",
    }),
    h("div.filters",
      choice("In", "scope", Object.entries(scopes()).map(([name, { text }]) => [name, text])),
      choice("Tag", "tag", [["", "Any"], ...choosable.map((tag) => [tag, tag.replaceAll("_", " ")])]),
      day("From", "from"),
      day("To", "to")));
}

function moveFocus(event, stops) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function searchView(page) {
  const listed = await call("list_tags", { order_by: "file_count", order: "desc", page_size: 300 }, page.signal);
  const tags = listed.answer.items.map(([tag]) => tag);
  const form = searchForm(page.params, tags);
  const query = form.elements.q;
  const status = h("p.label", { role: "status" });
  const results = h("div");
  let latest;
  let timer;

  async function find(values, limit) {
    if (!values.q.trim() && !values.tag) {
      return ["", [
        emptyState("Ask in plain words", "A question, a name, a flag or a pasted error message all work."),
        tags.length > 0 && section("Tags", tagList(tags.slice(0, 40))),
      ]];
    }
    const hits = (await call("search", requestFor(values, limit), page.signal)).metadata.results;
    if (!hits.length) return ["", emptyState("Nothing matches", "Try other words, or fewer filters.")];
    const paths = [...new Set(hits.map(({ path }) => path))];
    return [counted(paths.length, "result"), [
      h("ul.rows", paths.map((path) => resultRow(hits.filter((hit) => hit.path === path)))),
      hits.length === limit && h("button.more", { onclick: () => search(limit + BATCH) }, "Show more"),
    ]];
  }

  async function search(limit) {
    if (page.signal.aborted) return;
    const values = (latest = Object.fromEntries(new FormData(form)));
    amendAddress({ ...values, limit: limit > BATCH ? limit : null });
    const [summary, content] = await find(values, limit).catch((error) => ["", problem(error)]);
    if (values !== latest) return;
    fill(status, summary);
    fill(results, content);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS, BATCH);
  });
  page.keys["/"] = () => (query.focus(), query.select());
  page.onShown = () => {
    query.focus({ preventScroll: true });
    query.setSelectionRange(query.value.length, query.value.length);
  };
  await search(Number(page.params.limit) || BATCH);
  const onkeydown = (event) => moveFocus(event, [query, ...results.querySelectorAll(".hit h3 a")]);
  return h("div.page.narrow", { onkeydown }, heading("Search"), form, status, results);
}
