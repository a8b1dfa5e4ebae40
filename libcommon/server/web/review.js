// Review: the changes that are held, and the digest's history.

import { address, amendAddress } from "./address.js";
import { call } from "./api.js";
import { changeDetail } from "./change.js";
import { fill, h } from "./dom.js";
import { formatDay, stem } from "./format.js";
import { actionBadge, emptyState, heading, problem, tabs } from "./parts.js";
import { action, toast } from "./toast.js";
import { overview } from "./workspace.js";

const BATCH = 50;
const HISTORY = address("review", { tab: "history" });

// The commit that was last accepted here, which U takes back although it has left the pending list.
let accepted = null;

async function undo(page, commit) {
  const { metadata } = await call("review_undo", { commit });
  accepted = null;
  await page.reload();
  toast(metadata.decisions.length ? "Undone, in a new commit." : "There was nothing to undo.");
}

function keyButton(selector, text, key, work) {
  return h(selector, { onclick: action(work), "aria-keyshortcuts": key },
    text, h("kbd", { "aria-hidden": "true" }, key));
}

function controlsFor(page, change, next) {
  if (change.undone_by) {
    return h("a.button.quiet", { href: address("review", { tab: "history", id: change.undone_by }) }, "Undone");
  }
  if (!change.branch) return keyButton("button", "Undo", "u", () => undo(page, change.commit));
  async function decide(job) {
    const [decision] = (await call(job, { id: change.change })).metadata.decisions;
    const commit = (accepted = job === "review_accept" ? decision.commit : null);
    if (!page.signal.aborted) amendAddress({ id: next?.commit });
    await page.reload();
    toast(job === "review_accept" ? "Accepted." : "Rejected.", { undo: commit && (() => undo(page, commit)) });
  }
  return [
    keyButton("button.danger", "Reject", "r", () => decide("review_reject")),
    keyButton("button.primary", "Accept", "a", () => decide("review_accept")),
  ];
}

function changeButton(change, onclick) {
  return h("button", { onclick, class: change.undone_by && "undone" },
    h("span.meta", actionBadge(change.action), h("span.name", change.paths.map(stem).join(", ")),
      h("span", change.undone_by ? "undone" : formatDay(change.date, { day: "numeric", month: "short" }))),
    h("span.summary", change.summary));
}

async function browser(page, changes, more) {
  const buttons = changes.map((change) => changeButton(change, () => select(change.commit)));
  const list = h("ul.changes", { "aria-label": "Changes" }, buttons.map((button) => h("li", button)), more);
  const detail = h("div.detail");
  const placeOf = (id) => changes.findIndex(({ commit }) => commit.startsWith(id));
  let selected;

  function revealSelected() {
    const button = buttons[placeOf(selected)];
    if (button) list.scrollTop = button.offsetTop - (list.clientHeight - button.offsetHeight) / 2;
  }

  async function select(id) {
    const place = placeOf((selected = id));
    amendAddress({ id });
    buttons.forEach((button, index) => (button.ariaCurrent = index === place ? "true" : null));
    detail.inert = true;
    const next = changes[place + 1] ?? changes[place - 1];
    const content = await call("review_show", { id }, page.signal)
      .then(({ metadata: { change } }) => changeDetail(change, controlsFor(page, change, next)), problem);
    if (id !== selected) return;
    fill(detail, content);
    detail.inert = false;
  }

  function step(by) {
    const change = changes[placeOf(selected) + by];
    if (change) select(change.commit);
    revealSelected();
  }

  const press = (key) => () => !detail.inert && detail.querySelector(`[aria-keyshortcuts=${key}]`)?.click();
  Object.assign(page.keys, { j: () => step(1), k: () => step(-1), a: press("a"), r: press("r") });
  page.keys.u ??= press("u");
  page.onShown = revealSelected;
  const { id, tab } = page.params;
  await select(id && (tab === "history" || placeOf(id) >= 0) ? id : changes[0].commit);
  return h("div.browser",
    h("div", list, h("p.meta.hints", h("span", h("kbd", "j"), " next"), h("span", h("kbd", "k"), " previous"))),
    detail);
}

async function pending(page) {
  const { changes } = (await call("review_pending", {}, page.signal)).metadata;
  const undoAccepted = accepted && keyButton("button.quiet", "Undo the last accept", "u", () => undo(page, accepted));
  if (undoAccepted) page.keys.u = () => undoAccepted.click();
  if (changes.length) return [await browser(page, changes), h("div.controls.small.paging", undoAccepted)];
  return emptyState("Nothing is held for review", "A change waits here when its evidence leaves room for doubt.",
    h("div.controls", h("a.button", { href: HISTORY }, "See the history"), undoAccepted));
}

async function past(page) {
  const { path, run } = page.params;
  const limit = Number(page.params.limit) || BATCH;
  const { changes } = (await call("review_log", { path, run, limit }, page.signal)).metadata;
  if (!changes.length) return emptyState("No changes yet", "Each change to the digest is a commit, listed here.");
  const older = address("review", { ...page.params, limit: limit + BATCH, id: changes.at(-1).commit });
  const more = changes.length === limit && h("li", h("a.button.more", { href: older }, "Show older"));
  return browser(page, changes, more);
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function reviewView(page) {
  const { tab, path, run } = page.params;
  const isHistory = tab === "history";
  const { held } = overview.pending;
  const subtitle = path || run
    ? [path ? `Changes to ${path}. ` : `Changes by the dream ${run}. `, h("a", { href: HISTORY }, "Show all")]
    : isHistory ? "Every change to the digest, newest first" : "Changes that wait for your decision";
  return h("div.page.broad",
    heading("Review", subtitle, tabs("Changes", [
      { text: held ? `Pending (${held})` : "Pending", href: address("review"), isCurrent: !isHistory },
      { text: "History", href: HISTORY, isCurrent: isHistory },
    ])),
    await (isHistory ? past(page) : pending(page)));
}
