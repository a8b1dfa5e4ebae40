// Takes Markdown's own punctuation out of a line, which may have been cut from anywhere in a note.

/** @typedef {{letter: string, match?: boolean, isLiteral?: boolean}[]} Line cut anywhere, it keeps its marks */

const LITERAL = "\ue000";
const ADDRESS = String.raw`\((?:[^()]|\([^()]{0,200}\)){0,2000}\)`;

// Code fences, rules, the rule under a table's head or a heading, and the addresses of reference links.
const WORDLESS = /^[\s>]*(?:(?:```|~~~)[^`]*|[-=*_|:+$][-=*_|:+$\s]*|\[[^\]^]+\]:\s+\S+(?:\s+".*")?)$/;
const TABLE_ROW = /^[\s>]*\|/;

// Of each match, only the group stays. What these keep is then safe from the rest.
const LITERALS = [/(?<!\\)``(.{1,2000}?)``/dg, /(?<!\\)`([^`]+)`/dg, /\\([!-/:-@[-`{}~])/dg];
const SYNTAX = [
  /<!--.{0,2000}?-->|%%.{0,2000}?%%/dg,
  /^(?:\s*(?:>|[-*+]\s|\d{1,9}[.)]\s))*\s*(?:#{1,6}\s+|\[[ xX]\]\s+|\[![\w-]+\][-+]?\s*|\[\^[^\]]+\]:\s*)?/dg,
  /\[\^[^\]\s]{1,100}\]|\s\^[\w-]+$|\s#+$/dg,
  /!?\[\[([^[\]|]{1,500})\|\d+(?:x\d+)?\]\]/dg,
  /!?\[\[(?:[^[\]|]{0,500}\|)?#?([^[\]]{0,500})\]\]/dg,
  new RegExp(String.raw`!\[([^[\]]{0,500})\]${ADDRESS}`, "dg"),
  new RegExp(String.raw`\[((?:[^[\]]|\[[^[\]]{0,100}\]){0,500})\]${ADDRESS}`, "dg"),
  /(?<!\w)\[([^[\]]{1,500})\]\[[^[\]]{0,100}\]/dg,
  /<((?:https?|mailto):[^\s<>]+)>/dg,
  /\*\*([^\s*][^*]{0,500})\*\*/dg,
  /(?<![\w*])\*\*+(?=[^\s*])|(?<=[^\s*])\*\*+(?![\w*])|^\*\*+/dg,
  /(?<![\w*])\*([^\s*](?:[^*]{0,500}[^\s*])?)\*(?![\w*])/dg,
  /(?<!\w)__(\S[^_]{0,500})__(?![\w.(])/dg,
  /(?<!\w)_([^\s_](?:[^_]{0,500}[^\s_])?)_(?!\w)/dg,
  /~~(\S.{0,500}?)~~/dg,
  /(?<![\w=])==([^\s=].{0,500}?)==/dg,
  /\$\$/dg,
];

/**
 * @param {Line} line
 * @returns {string}
 */
export function textOf(line) {
  return line.map(({ letter }) => letter).join("");
}

function syntaxOf(line) {
  return line.map(({ letter, isLiteral }) => (isLiteral ? LITERAL : letter)).join("");
}

function strip(line, pattern, change = {}) {
  const kept = [...line];
  for (const { indices: [whole, [from, to] = []] } of syntaxOf(line).matchAll(pattern)) {
    kept.fill(null, ...whole);
    for (let at = from; at < to; at += 1) kept[at] = { ...line[at], ...change };
  }
  return kept.filter(Boolean);
}

function replace(line, pattern, text) {
  const places = new Set([...syntaxOf(line).matchAll(pattern)].map(({ index }) => index));
  return line.flatMap((entry, at) => (places.has(at) ? text.split("").map((letter) => ({ letter })) : entry));
}

/**
 * @param {Line} line
 * @returns {Line} empty if it has no words
 */
export function plain(line) {
  const source = textOf(line);
  if (WORDLESS.test(source)) return [];
  let kept = LITERALS.reduce((rest, pattern) => strip(rest, pattern, { isLiteral: true }), line);
  kept = replace(kept, /#(?<=\[\[[^[\]|]{1,500}#)/g, " › ");
  kept = SYNTAX.reduce((rest, pattern) => strip(rest, pattern), kept);
  if (TABLE_ROW.test(source)) kept = replace(strip(kept, /^\s*\||\|\s*$/dg), /(?<!\\)\|/g, " · ");
  return strip(kept, /\\(\|)/dg);
}
