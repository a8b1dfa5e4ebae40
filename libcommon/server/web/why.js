// Why a line is in the digest: its commit, the quote, the daily note and the message.

import { address, amendAddress } from "./address.js";
import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { formatDay, formatTime } from "./format.js";
import { actionBadge, inlineText, noteLink, problem } from "./parts.js";
import { linesOf } from "./prose.js";

function step(title, ...content) {
  return h("li", h("h3", title), content);
}

function excerpt(text, quote) {
  const at = quote ? text.indexOf(quote) : -1;
  if (at < 0) return h("p.excerpt", inlineText(text));
  const [before, after] = [text.slice(0, at), text.slice(at + quote.length)];
  return h("p.excerpt",
    before.length > 70 ? `…${before.slice(-60).replace(/^\S*(?= )/, "")}` : before,
    h("mark", inlineText(quote)),
    after.length > 70 ? `${after.slice(0, 60).replace(/ \S*$/, "")}…` : after);
}

function trail({ commit, action, date, author, quote, source, message }) {
  return h("ol.trail",
    commit
      ? step(["Commit ", h("a", { href: address("review", { tab: "history", id: commit }) }, commit.slice(0, 7))],
        h("p.meta", actionBadge(action), h("span", `${formatDay(date)} by ${author}`)))
      : step("Not committed yet", h("p.muted", "This line was written by hand.")),
    quote && step("Quote", h("p", h("q", inlineText(quote)))),
    source && step("Daily note",
      h("p.meta", noteLink(source.path, source.path, source.line)),
      source.changed && h("p.muted", "It has changed since. It then said:"),
      (source.changed || !message) && source.text && excerpt(source.text, quote)),
    message && step(message.verbatim ? "Message" : "Nearest message",
      h("p.meta", noteLink(message.path, [message.speaker, message.time && `, ${formatTime(message.time)}`],
        message.line)),
      excerpt(message.text, quote)));
}

/**
 * Lets each statement of a note be clicked, or pressed, to fill a panel with its origins.
 * @param {HTMLElement} body from `prose`
 * @param {string} path
 * @param {import("./main.js").Page} page
 * @returns {HTMLElement} the panel
 */
export function whyPanel(body, path, page) {
  const panel = h("section.why.card", { "aria-live": "polite", "aria-label": "Why this line is here" });
  const statements = [...body.querySelectorAll("li[data-sourcepos], :scope > p[data-sourcepos]")];
  let chosen = null;

  function choose(block) {
    for (const marked of body.querySelectorAll(".chosen")) marked.classList.remove("chosen");
    chosen = block;
    block?.classList.add("chosen");
    panel.classList.toggle("open", Boolean(block));
    amendAddress({ why: block && linesOf(block)[0] });
    if (block) explain(block);
    else fill(panel, h("p.muted", "Select a line to see why it is here, back to the message that said it."));
  }

  async function explain(block) {
    const content = await call("review_why", { path, line: linesOf(block)[0] }, page.signal)
      .then(({ metadata }) => metadata.origins.map(trail), problem);
    if (block !== chosen) return;
    const close = () => (choose(null), block.focus());
    fill(panel,
      h("header",
        h("h2", "Why this line is here"),
        h("button.quiet", { "aria-label": "Close", onclick: close }, "×")),
      content);
    block.scrollIntoView({ block: "nearest" });
  }

  for (const block of statements) {
    Object.assign(block, { tabIndex: 0, title: "Why is this here?" }).classList.add("statement");
    block.addEventListener("click", (event) => {
      const isOwn = event.target.closest("a[href], .statement") === block;
      if (isOwn && getSelection().isCollapsed) choose(block === chosen ? null : block);
    });
    block.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === block) choose(block);
    });
  }
  page.keys.Escape = () => choose(null);
  choose(statements.find((block) => linesOf(block)[0] === Number(page.params.why)));
  return panel;
}
