// A field for one thing to remember, word for word.

import { call } from "./api.js";
import { h } from "./dom.js";
import { action, toast } from "./toast.js";

/**
 * @param {string} label
 * @param {() => Promise<void>} [afterwards]
 * @returns {HTMLElement}
 */
export function thoughtForm(label, afterwards) {
  const text = h("input", {
    id: "statement", required: true, autocomplete: "off", placeholder: "Staging listens on port 8443.",
  });
  const remember = action(async () => {
    const { metadata } = await call("remember", { text: text.value, project: "" });
    text.value = "";
    toast("Kept in today’s note.", { path: metadata.path });
    await afterwards?.();
  });
  return h("form.card.begin", { onsubmit: remember },
    h("label", { for: "statement" }, label),
    h("div.entry", text, h("button.primary", "Remember")));
}
