// The day's open tasks, plans and interests, and the answers to them.

import { call } from "./api.js";
import { h } from "./dom.js";
import { formatDay } from "./format.js";
import { emptyState, inlineText, noteLink, problem } from "./parts.js";
import { action, toast } from "./toast.js";
import { overview } from "./workspace.js";

const SNOOZES = [["Tomorrow", "1"], ["In three days", "3"], ["In a week", "7"], ["In a month", "30"]];

function snoozeMenu(title, snooze) {
  const menu = h("details.menu",
    h("summary.button", { "aria-label": `Snooze: ${title}` }, "Snooze"),
    h("div", SNOOZES.map(([text, until]) => h("button", { onclick: snooze(until) }, text))));
  menu.addEventListener("focusout", (event) => {
    if (event.relatedTarget && !menu.contains(event.relatedTarget) && !menu.matches(":hover")) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") menu.open = false;
  });
  return menu;
}

function agendaRow(page, { topic_id: id, title, order_reason: why }, topic = {}) {
  const undo = () => call("proactive_reopen", { id }).then(page.reload);
  const answer = (job, outcome, until) => action(async () => {
    await call(job, { id, until });
    await page.reload();
    toast(`${outcome}: ${title}`, { undo });
  });
  const isUrgent = topic.due <= overview.today;
  return h("li.row.topic",
    h("h3", inlineText(title)),
    h("p.muted", topic.quote ? h("q", inlineText(topic.quote)) : topic.reason),
    h("footer",
      h("p.meta",
        topic.due && h(isUrgent ? "span.badge.urgent" : "span.badge.soon",
          `Due ${formatDay(topic.due, { day: "numeric", month: "short" })}`),
        h("span", why),
        topic.evidence && noteLink(topic.evidence.split("#")[0], "Source")),
      h("div.controls.small",
        h("button", { "aria-label": `Done: ${title}`, onclick: answer("proactive_done", "Done") }, "Done"),
        snoozeMenu(title, (until) => answer("proactive_snooze", "Snoozed", until)),
        h("button.quiet", { "aria-label": `Dismiss: ${title}`, onclick: answer("proactive_dismiss", "Dismissed") },
          "Dismiss"))));
}

/** @type {(page: import("./main.js").Page) => Promise<HTMLElement>} */
export async function agenda(page) {
  try {
    const { metadata } = await call("proactive_read", { include_content: false }, page.signal);
    if (!metadata.agenda.length) {
      return emptyState("Nothing to bring up", "Open tasks, plans and questions from your notes appear here.");
    }
    return h("ul.rows", metadata.agenda.map((item) =>
      agendaRow(page, item, metadata.topics.find((topic) => topic.id === item.topic_id))));
  } catch (error) {
    return problem(error);
  }
}
