// Today: the agenda, the chat, and how the memory's own work stands.

import { address } from "./address.js";
import { agenda } from "./agenda.js";
import { call } from "./api.js";
import { chat } from "./chat.js";
import { h } from "./dom.js";
import { entryList, ownEntries } from "./folders.js";
import { counted, formatDay, formatTime } from "./format.js";
import { heading, section } from "./parts.js";
import { action, toast } from "./toast.js";
import { welcome } from "./welcome.js";
import { overview, refreshOverview } from "./workspace.js";

const OWN_ENTRIES = 12;

function figure(name, count) {
  return h("div.figure", h("span", name), h(count ? "strong" : "span.muted", count.toLocaleString("en")));
}

function pendingCard(page) {
  const { messages, notes, resources, held } = overview.pending;
  const consolidate = action(async () => {
    try {
      await call("consolidate");
      toast("Consolidated.");
    } finally {
      await page.reload();
    }
  });
  return section("Pending", h("div.card",
    figure("Messages to write up", messages),
    figure("Documents to read", resources),
    figure("Notes to dream on", notes),
    figure(held ? h("a", { href: address("review") }, "Changes to review") : "Changes to review", held),
    h("button.primary.wide", { onclick: consolidate }, "Consolidate now")));
}

function dreamCard() {
  const dream = overview.last_dream;
  if (!dream) return section("Last dream", h("div.card", h("p.muted", "None yet. It runs each night.")));
  return section("Last dream", h("div.card.figure",
    h("span", formatTime(dream.time)),
    h("a", { href: address("review", { tab: "history", run: dream.run }) }, counted(dream.changes, "change"))));
}

function usageMeter(name, used, budget) {
  if (!budget) return figure(name, used);
  return h("label.usage",
    h("span.figure", h("span", name),
      h("span.muted", `${used.toLocaleString("en")} of ${budget.toLocaleString("en")}`)),
    h("progress", { value: used, max: budget }));
}

function modelCard() {
  const { model, model_problem: trouble, usage } = overview;
  return section("Model", h("div.card",
    trouble && h("p.problem", trouble),
    model && [
      h("h3", model),
      usageMeter("Calls today", usage.calls, usage.budget_calls),
      usageMeter("Tokens today", usage.tokens, usage.budget_tokens),
    ],
    !model && !trouble && h("p.muted", "None is configured, so notes keep the speakers’ own sentences. Set ",
      h("code", "LLM_MODEL_NAME"), " and its key for summaries, and for answers in place of quotes.")));
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function todayView(page) {
  if (overview.is_empty) return welcome(page);
  const status = h("aside", { "aria-label": "Status" }, pendingCard(page), dreamCard(), modelCard());
  const showUsage = () => refreshOverview().then(() => status.lastChild.replaceWith(modelCard()));
  const [topics, own, talk] = await Promise.all([agenda(page), ownEntries(page.signal), chat(showUsage)]);
  page.onShown = talk.onShown;
  return h("div.page",
    heading("Today", formatDay(overview.today, { dateStyle: "full" })),
    h("div.columns",
      h("div",
        own.isVault && section("Your notes", h("div.own", entryList(own, OWN_ENTRIES))),
        section("Agenda", topics),
        talk.element),
      status));
}
