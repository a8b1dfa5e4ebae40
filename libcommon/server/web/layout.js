// A force layout. Edges pull, and nodes repel by the Barnes-Hut approximation, so that a step costs n log n.
// It draws no random numbers: the same graph always gets the same picture.

const EDGE_LENGTH = 60;
const REPULSION = 260;
const GRAVITY = 0.06;
const INERTIA = 0.6;
const COOLING = 0.972;
const COLD = 0.01;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

// A square of the quadtree: its centre of mass, and its quarters unless it holds one node.
function cellOf(nodes, left, top, size) {
  const cell = { x: 0, y: 0, mass: nodes.length, area: size * size, quarters: null };
  for (const node of nodes) {
    cell.x += node.x / nodes.length;
    cell.y += node.y / nodes.length;
  }
  if (nodes.length === 1 || size < 1) return cell;
  const half = size / 2;
  const groups = [[], [], [], []];
  for (const node of nodes) groups[(node.x >= left + half ? 1 : 0) + (node.y >= top + half ? 2 : 0)].push(node);
  cell.quarters = [];
  groups.forEach((group, i) => {
    if (group.length) cell.quarters.push(cellOf(group, left + (i & 1) * half, top + (i >> 1) * half, half));
  });
  return cell;
}

function repel(node, cell, strength) {
  const dx = node.x - cell.x;
  const dy = node.y - cell.y;
  const squared = dx * dx + dy * dy;
  if (cell.quarters && cell.area > squared) {
    for (const quarter of cell.quarters) repel(node, quarter, strength);
    return;
  }
  const push = (strength * cell.mass) / Math.max(squared, 25);
  node.vx += dx * push;
  node.vy += dy * push;
}

function pull([from, to], heat) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy) || 1;
  const force = (heat * (length - EDGE_LENGTH)) / length / Math.min(from.degree, to.degree);
  const share = from.degree / (from.degree + to.degree);
  to.vx -= dx * force * share;
  to.vy -= dy * force * share;
  from.vx += dx * force * (1 - share);
  from.vy += dy * force * (1 - share);
}

/** Places `count` nodes, which are then in `points`. */
export class Layout {
  #heat = 1;
  #edges;
  #stretch;

  /**
   * @param {number} count
   * @param {[number, number][]} edges by the nodes' indexes
   * @param {number} aspect the width over the height of the space to fill
   */
  constructor(count, edges, aspect) {
    this.points = Array.from({ length: count }, (_, i) => {
      const [radius, angle] = [20 * Math.sqrt(i + 0.5), i * GOLDEN_ANGLE];
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle), vx: 0, vy: 0, degree: 0 };
    });
    this.#edges = edges.map((ends) => ends.map((end) => this.points[end]));
    for (const end of this.#edges.flat()) end.degree += 1;
    this.#stretch = Math.sqrt(Math.min(2, Math.max(0.5, aspect)));
  }

  get isSettled() {
    return this.#heat < COLD;
  }

  /** @returns {{left: number, top: number, right: number, bottom: number}} */
  bounds() {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { x, y } of this.points) {
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.top = Math.min(box.top, y);
      box.bottom = Math.max(box.bottom, y);
    }
    return box;
  }

  /** @param {number} milliseconds how long to go on taking steps */
  advance(milliseconds) {
    const end = performance.now() + milliseconds;
    while (!this.isSettled && performance.now() < end) this.#step();
  }

  #step() {
    const heat = (this.#heat *= COOLING);
    const { left, top, right, bottom } = this.bounds();
    const tree = cellOf(this.points, left, top, Math.max(right - left, bottom - top) + 1);
    for (const point of this.points) repel(point, tree, REPULSION * heat);
    for (const edge of this.#edges) pull(edge, heat);
    for (const point of this.points) {
      point.vx = (point.vx - (point.x * GRAVITY * heat) / this.#stretch) * INERTIA;
      point.vy = (point.vy - point.y * GRAVITY * heat * this.#stretch) * INERTIA;
      point.x += point.vx;
      point.y += point.vy;
    }
  }
}
