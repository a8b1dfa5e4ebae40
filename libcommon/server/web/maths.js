// Sets TeX as MathML, which needs no fonts or styles. Without KaTeX on the server, the TeX stays as it is.

import { h } from "./dom.js";

const OPTIONS = { output: "mathml", strict: "ignore", maxSize: 20 };

// Chromium ignores mathvariant, so such letters become Unicode's own: where A is, and the letters that lie elsewhere.
const ALPHABETS = {
  bold: [0x1d400, ""],
  "bold-italic": [0x1d468, ""],
  script: [0x1d49c, "ℬℰℱℋℐℒℳℛℯℊℴ"],
  fraktur: [0x1d504, "ℭℌℑℜℨ"],
  "double-struck": [0x1d538, "ℂℍℕℙℚℝℤ"],
};

let loading;

function loadKatex() {
  loading ??= new Promise((resolve) => {
    const done = () => resolve(window.katex);
    document.head.append(h("script", { src: "/web/katex.js", onload: done, onerror: done }));
  });
  return loading;
}

function restyle(token) {
  const [first, strays] = ALPHABETS[token.getAttribute("mathvariant")] ?? [];
  if (!first) return;
  token.textContent = token.textContent.replace(/[A-Za-z]/g, (letter) =>
    [...strays].find((stray) => stray.normalize("NFKC") === letter) ??
      String.fromCodePoint(first + letter.charCodeAt(0) - (letter < "a" ? 65 : 71)));
}

/**
 * @param {HTMLElement} body from `prose`
 * @returns {Promise<void>}
 */
export async function setMaths(body) {
  const formulas = body.querySelectorAll(".math");
  const katex = formulas.length > 0 && (await loadKatex());
  if (!katex) return;
  for (const formula of formulas) {
    const set = h("span");
    try {
      katex.render(formula.textContent, set, { ...OPTIONS, displayMode: formula.matches(".display") });
      set.querySelectorAll("mi[mathvariant]").forEach(restyle);
      formula.replaceChildren(set);
    } catch (error) {
      formula.title = error.message;
    }
  }
}
