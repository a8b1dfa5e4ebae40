// Draws a graph on a canvas.

const MAX_LABELS = 70;
const MAX_LABEL_LENGTH = 30;
const LABEL_HEIGHT = 15;
const CROWD = 300;

/**
 * @typedef {object} Spot a node as it lies on the screen
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {string} label
 * @property {string} colour the name of a CSS variable
 * @property {Set<Spot>} neighbours
 */

export class Painter {
  #canvas;
  #context;
  #style;
  #width = 0;
  #height = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
    this.#style = getComputedStyle(canvas);
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    [this.#width, this.#height] = [width, height];
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.#context.scale(devicePixelRatio, devicePixelRatio);
  }

  /**
   * @param {Spot[]} spots the most important first, since labels go to those while there is room
   * @param {[Spot, Spot][]} edges
   * @param {?Spot} focus it and its neighbours stand out
   */
  paint(spots, edges, focus) {
    const context = this.#context;
    const visible = spots.filter(({ x, y, radius }) =>
      x > -radius && y > -radius && x < this.#width + radius && y < this.#height + radius);
    const isCrowded = visible.length > CROWD;
    context.clearRect(0, 0, this.#width, this.#height);
    context.globalAlpha = (focus ? 0.4 : 1) * (spots.length > CROWD ? 0.5 : 1);
    this.#lines(edges, "edge", spots.length > CROWD ? 1 / devicePixelRatio : 1.2);
    context.globalAlpha = focus ? 0.25 : 1;
    this.#discs(visible);
    context.globalAlpha = 1;
    if (!focus) return this.#labels(isCrowded ? visible.slice(0, 16) : visible, isCrowded ? [] : visible);
    const near = [focus, ...focus.neighbours];
    this.#lines(near.map((spot) => [focus, spot]), focus.colour, 1.5);
    this.#discs(near);
    this.#labels(near.slice(0, CROWD), []);
  }

  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }

  // Many small shapes rasterise faster than one path that holds them all.
  #lines(edges, colour, width) {
    const context = this.#context;
    context.strokeStyle = this.#colour(colour);
    context.lineWidth = width;
    for (const [from, to] of edges) {
      if (Math.max(from.x, to.x) < 0 || Math.min(from.x, to.x) > this.#width) continue;
      if (Math.max(from.y, to.y) < 0 || Math.min(from.y, to.y) > this.#height) continue;
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
    }
  }

  #discs(spots) {
    const context = this.#context;
    for (const colour of new Set(spots.map((spot) => spot.colour))) {
      context.fillStyle = this.#colour(colour);
      for (const spot of spots) {
        if (spot.colour !== colour) continue;
        context.beginPath();
        context.arc(spot.x, spot.y, spot.radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }

  // Each label goes below its node, or else above it, or is left out.
  #labels(spots, obstacles) {
    const context = this.#context;
    Object.assign(context, {
      font: `500 12px ${this.#style.fontFamily}`, textBaseline: "top", lineJoin: "round", lineWidth: 4,
      fillStyle: this.#colour("text"), strokeStyle: this.#colour("surface"),
    });
    const taken = obstacles.map(({ x, y, radius }) => [x - radius, y - radius, x + radius, y + radius]);
    const isFree = ([left, top, right, bottom]) =>
      !taken.some((box) => left < box[2] && right > box[0] && top < box[3] && bottom > box[1]);
    for (const { x, y, radius, label } of spots) {
      if (taken.length - obstacles.length === MAX_LABELS) break;
      const text = label.length > MAX_LABEL_LENGTH ? `${label.slice(0, MAX_LABEL_LENGTH - 1)}…` : label;
      const { width } = context.measureText(text);
      const left = Math.max(6, Math.min(x - width / 2, this.#width - width - 6));
      const box = [y + radius + 4, y - radius - 2 - LABEL_HEIGHT]
        .map((top) => [left - 3, top, left + width + 3, top + LABEL_HEIGHT]).find(isFree);
      if (!box) continue;
      taken.push(box);
      context.strokeText(text, left, box[1]);
      context.fillText(text, left, box[1]);
    }
  }
}
