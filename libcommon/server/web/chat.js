// A conversation with the memory. The server keeps its turns, and the browser only its id.

import { call, stream } from "./api.js";
import { fill, h } from "./dom.js";
import { problem } from "./parts.js";
import { proseOf } from "./prose.js";
import { action } from "./toast.js";

const KEY = "reme.chat";

// These outlive the view, so that following a source loses no answer that is under way.
const turns = h("div.turns", { role: "log" });
const input = h("input", {
  "aria-label": "Your question", placeholder: "What did we decide?", required: true, autocomplete: "off",
});
let conversation = new AbortController();
let restoring;

// Without a model, the server keeps only a conversation that its caller has named.
function sessionId() {
  if (!localStorage.getItem(KEY)) {
    const parts = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36));
    localStorage.setItem(KEY, `chat-${parts.join("")}`);
  }
  return localStorage.getItem(KEY);
}

function turn(question, ...reply) {
  return h("div.turn", h("p.question", question), h("div.reply", reply));
}

function scrollToLatest() {
  turns.scrollTop = turns.lastChild?.offsetTop ?? 0;
}

async function restore() {
  const id = localStorage.getItem(KEY);
  if (!id) return;
  try {
    const { answer: past } = await call("chat_history", { session_id: id });
    const replies = await proseOf(past.map(({ answer }) => answer));
    fill(turns, past.map(({ question }, index) => turn(question, replies[index])));
  } catch (error) {
    fill(turns, problem(error));
  }
}

function showLatest() {
  scrollToLatest();
  turns.parentElement.scrollIntoView({ block: "nearest" });
}

// Text may come faster than it is rendered. Then only the latest is.
function writer(element) {
  let [text, shown, work] = ["", "", Promise.resolve()];
  async function draw() {
    if (shown === text) return;
    shown = text;
    fill(element, await proseOf([shown]));
  }
  return {
    add(more) {
      text += more;
      work = work.then(draw);
    },
    finish: () => work,
  };
}

async function ask(query) {
  const [answer, progress] = [h("div"), h("p.progress", "Thinking…")];
  const text = writer(answer);
  turns.append(turn(query, answer, progress));
  showLatest();
  try {
    const chunks = stream("chat", { query, session_id: sessionId() }, conversation.signal);
    for await (const { chunk_type: type, chunk, metadata, tool_call_name: tool } of chunks) {
      if (type === "content") text.add(chunk);
      if (type === "tool_call") {
        fill(progress, tool === "search" ? `Searching for “${metadata.query}”…` : `Reading ${metadata.path}…`);
      }
    }
    await text.finish();
    progress.remove();
    showLatest();
  } catch (error) {
    progress.replaceWith(problem(error));
  }
}

function startAfresh() {
  conversation.abort();
  conversation = new AbortController();
  localStorage.removeItem(KEY);
  fill(turns);
  input.focus();
}

/**
 * @param {() => Promise<void>} afterAnswer
 * @returns {Promise<{element: HTMLElement, onShown: () => void}>}
 */
export async function chat(afterAnswer) {
  await (restoring ??= restore());
  const send = action(() => {
    const query = input.value;
    input.value = "";
    return ask(query).then(afterAnswer);
  });
  const element = h("section.section.talk",
    h("header",
      h("h2.label", "Ask your memory"),
      h("div.controls.small", h("button.quiet", { onclick: startAfresh }, "New conversation"))),
    h("div.card.chat", turns, h("form.entry", { onsubmit: send }, input, h("button.primary", "Ask"))));
  return { element, onShown: scrollToLatest };
}
