// A graph that can be panned, zoomed and clicked, with its legend and controls.

import { fill, h } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Layout } from "./layout.js";
import { Painter } from "./painter.js";

const FIRST_LAYOUT_MS = 120;
const FRAME_LAYOUT_MS = 5;
const MARGIN = 48;
const REACH = 10;
const [MIN_SCALE, MAX_FITTED_SCALE, MAX_SCALE] = [0.02, 2.2, 8];

/**
 * @typedef {object} GraphNode
 * @property {string} id
 * @property {string} label
 * @property {string} colour the name of a CSS variable, and a key of the legend
 * @property {string} [description]
 * @property {number} [radius] in pixels; by default it grows with the node's edges
 */

class Diagram {
  canvas = h("canvas", { tabindex: 0, role: "img" });
  tip = h("div.tip", { hidden: true });
  #painter = new Painter(this.canvas);
  #camera = { x: 0, y: 0, scale: 1 };
  #size = { width: 0, height: 0 };
  #isFitted = true;
  #focus = null;
  #frame = 0;
  #layout;
  #ends;
  #spots;
  #ranked;
  #edges;

  constructor(nodes, edges, choose, signal) {
    const indexOf = new Map(nodes.map(({ id }, index) => [id, index]));
    this.#spots = nodes.map((node) =>
      ({ node, label: node.label, colour: node.colour, x: 0, y: 0, radius: 0, neighbours: new Set() }));
    this.#ends = edges.map(({ source, target }) => [indexOf.get(source), indexOf.get(target)]).filter((ends) => {
      const [from, to] = ends.map((end) => this.#spots[end]);
      if (!from || !to || from === to || from.neighbours.has(to)) return false;
      from.neighbours.add(to);
      to.neighbours.add(from);
      return true;
    });
    this.#edges = this.#ends.map((ends) => ends.map((end) => this.#spots[end]));
    for (const spot of this.#spots) {
      spot.size = spot.node.radius ?? Math.min(16, 4 + 1.7 * Math.sqrt(spot.neighbours.size));
    }
    this.#ranked = [...this.#spots].sort((a, b) => b.size - a.size);

    watchGestures(this.canvas, {
      pan: (dx, dy) => this.#pan(dx, dy),
      zoom: (factor, x, y) => this.zoom(factor, x, y),
      fit: () => this.fit(),
      point: (x, y) => this.#setFocus(this.#spotAt(x, y)),
      choose: (x, y) => {
        const spot = this.#spotAt(x, y);
        if (spot) choose(spot.node);
      },
    });
    const observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
    observer.observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#redraw(), { signal });
    signal.addEventListener("abort", () => (observer.disconnect(), cancelAnimationFrame(this.#frame)));
  }

  fit() {
    this.#isFitted = true;
    this.#redraw();
  }

  zoom(factor, x = this.#size.width / 2, y = this.#size.height / 2) {
    const camera = this.#camera;
    const ratio = Math.min(MAX_SCALE, Math.max(MIN_SCALE, camera.scale * factor)) / camera.scale;
    camera.scale *= ratio;
    this.#pan((x - camera.x) * (1 - ratio), (y - camera.y) * (1 - ratio));
  }

  /** Brings a node to the middle, and makes it stand out. */
  reveal(node) {
    const index = this.#spots.findIndex((spot) => spot.node === node);
    this.#setFocus(this.#spots[index]);
    if (index < 0) return this.fit();
    const { x, y } = this.#layout.points[index];
    const scale = Math.max(1, this.#camera.scale);
    this.#camera = { x: -x * scale, y: -y * scale, scale };
    this.#pan(this.#size.width / 2, this.#size.height / 2);
  }

  #pan(dx, dy) {
    this.#camera.x += dx;
    this.#camera.y += dy;
    this.#isFitted = false;
    this.#redraw();
  }

  #spotAt(x, y) {
    let [nearest, least] = [null, REACH];
    for (const spot of this.#spots) {
      const distance = Math.hypot(spot.x - x, spot.y - y) - spot.radius;
      if (distance < least) [nearest, least] = [spot, distance];
    }
    return nearest;
  }

  #setFocus(spot) {
    if (spot === this.#focus) return;
    this.#focus = spot;
    this.canvas.classList.toggle("pointing", Boolean(spot));
    this.tip.hidden = !spot;
    if (spot) fill(this.tip, h("strong", spot.label), h("p.muted", spot.node.description));
    this.#redraw();
  }

  #resize({ width, height }) {
    if (!width || !height) return;
    this.#size = { width, height };
    this.#painter.resize(width, height);
    if (!this.#layout) {
      this.#layout = new Layout(this.#spots.length, this.#ends, width / height);
      this.#layout.advance(FIRST_LAYOUT_MS);
    }
    this.#draw();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#layout) this.#draw();
    });
  }

  #fittedCamera() {
    const { left, top, right, bottom } = this.#layout.bounds();
    const { width, height } = this.#size;
    const room = (length) => length - 2 * (Math.min(MARGIN, length / 10) + this.#ranked[0].size);
    const scale = Math.min(MAX_FITTED_SCALE, room(width) / (right - left), room(height) / (bottom - top));
    return { x: (width - scale * (left + right)) / 2, y: (height - scale * (top + bottom)) / 2, scale };
  }

  #draw() {
    this.#layout.advance(FRAME_LAYOUT_MS);
    if (this.#isFitted) this.#camera = this.#fittedCamera();
    const { x, y, scale } = this.#camera;
    const magnified = Math.min(1.4, scale ** 0.65);
    this.#layout.points.forEach((point, index) => {
      const spot = this.#spots[index];
      spot.x = x + point.x * scale;
      spot.y = y + point.y * scale;
      spot.radius = Math.max(1.5, spot.size * magnified);
    });
    this.#painter.paint(this.#ranked, this.#edges, this.#focus);
    this.canvas.ariaBusy = String(!this.#layout.isSettled);
    if (!this.#layout.isSettled) this.#redraw();
  }
}

/**
 * @param {object} graph
 * @param {string} graph.title for those who cannot see it
 * @param {GraphNode[]} graph.nodes
 * @param {{source: string, target: string}[]} graph.edges
 * @param {Record<string, string>} graph.legend what each colour means
 * @param {(node: GraphNode) => void} graph.choose
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, reveal: (node?: GraphNode) => void}}
 */
export function diagram({ title, nodes, edges, legend, choose }, signal) {
  const view = new Diagram(nodes, edges, choose, signal);
  view.canvas.ariaLabel = `${title}. Arrow keys pan, plus and minus zoom, and 0 fits it.`;
  const used = Object.entries(legend).filter(([colour]) => nodes.some((node) => node.colour === colour));
  const element = h("div.diagram",
    h("div.stage", view.canvas, view.tip),
    h("footer",
      h("ul.meta", { "aria-label": "Legend" }, used.map(([colour, text]) => h(`li.kind.${colour}`, text))),
      h("div.controls.small",
        h("button.quiet", { "aria-label": "Zoom out", onclick: () => view.zoom(1 / 1.5) }, "−"),
        h("button.quiet", { "aria-label": "Zoom in", onclick: () => view.zoom(1.5) }, "+"),
        h("button.quiet", { onclick: () => view.fit() }, "Fit"))));
  return { element, reveal: (node) => view.reveal(node) };
}
