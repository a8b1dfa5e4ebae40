// A conversation with the memory. It outlives its view, so following a source loses nothing.

import { stream } from "./api.js";
import { fill, h } from "./dom.js";
import { inlineText, problem, section } from "./parts.js";
import { action } from "./toast.js";

const turns = h("div.turns", { role: "log" });
const input = h("input", { "aria-label": "Your question", placeholder: "What did we decide?", required: true });
let session;

async function ask(query) {
  const reply = h("div.reply", h("span.muted", "Thinking…"));
  turns.append(h("p.question", query), reply);
  let text = "";
  try {
    for await (const { chunk_type: type, chunk, metadata, session_id: id } of
      stream("chat", { query, session_id: session })) {
      session = id ?? session;
      if (type === "content") fill(reply, inlineText((text += chunk)));
      if (type === "tool_call") fill(reply, h("span.muted", `Looking up ${metadata.query ?? metadata.path}…`));
    }
  } catch (error) {
    fill(reply, problem(error));
  }
}

/**
 * @param {() => Promise<void>} afterAnswer
 * @returns {HTMLElement}
 */
export function chat(afterAnswer) {
  const send = action(() => {
    const query = input.value;
    input.value = "";
    return ask(query).then(afterAnswer);
  });
  return section("Ask your memory",
    h("div.card.chat", turns, h("form.entry", { onsubmit: send }, input, h("button.primary", "Ask"))));
}
