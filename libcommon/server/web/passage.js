// The lines of a note's search hits, with the matches marked and Markdown's own punctuation left out.

import { h } from "./dom.js";
import { plain, textOf } from "./plain.js";

const MAX_LINES = 4;
const LEAD = 90;
const MAX_LENGTH = 320;

function linesOf(pieces) {
  const lines = [[]];
  for (const { text, match } of pieces) {
    for (const letter of text.split("")) {
      if (letter === "\n") lines.push([]);
      else lines.at(-1).push({ letter, match });
    }
  }
  return lines;
}

function drawMark({ status, since, replaced_by: successor }) {
  return h("p", h("span.badge.soon", [status, since].filter(Boolean).join(" ")),
    successor && ` Now: ${textOf(plain(linesOf([successor])[0]))}`);
}

function drawLine(line) {
  const firstMatch = line.findIndex(({ match }) => match);
  const isCut = line.length > MAX_LENGTH && firstMatch > LEAD;
  const start = isCut ? Math.min(firstMatch, textOf(line).indexOf(" ", firstMatch - LEAD) + 1 || firstMatch) : 0;
  const runs = [];
  for (const { letter, match } of line.slice(start, start + MAX_LENGTH)) {
    if (runs.at(-1)?.match === match) runs.at(-1).text += letter;
    else runs.push({ text: letter, match });
  }
  return h("p", isCut && "… ", runs.map(({ text, match }) => (match ? h("mark", text) : text)),
    line.length > start + MAX_LENGTH && "…");
}

/**
 * @param {{pieces: {text: string, match: boolean}[], start_line: number, outdated: object[]}[]} hits the best first
 * @returns {{element: HTMLElement, line: number}} the best lines, and the number of the very best
 */
export function passage(hits) {
  const lines = hits
    .flatMap((hit) => linesOf(hit.pieces)
      .map((line, index) => ({
        number: hit.start_line + index, isTitle: /^# /.test(textOf(line)), line, place: hits.indexOf(hit),
        marks: hit.outdated.filter(({ text }) => textOf(line).includes(text)),
      })))
    .filter(({ number }, index, all) => all.findIndex((other) => other.number === number) === index)
    .map((entry) => ({ ...entry, line: plain(entry.line) }))
    .filter(({ line, isTitle }) => !isTitle && textOf(line).trim())
    .map((entry) => ({ ...entry, weight: entry.line.filter(({ match }) => match).length }));
  const matching = lines.filter(({ weight }) => weight)
    .sort((a, b) => a.marks.length - b.marks.length || b.weight - a.weight);
  const best = (matching.length ? matching : lines).slice(0, MAX_LINES);
  return {
    line: best[0]?.number ?? hits[0].start_line,
    element: h("div.passage", best.sort((a, b) => a.place - b.place || a.number - b.number)
      .map(({ line, marks }) => [drawLine(line), marks.map(drawMark)])),
  };
}
