// Turns the mouse, touch and keys on a canvas into panning, zooming, pointing and choosing.

const CLICK_SLOP = 5;
const KEY_STEP = 60;
const PAN_OF_KEY = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_OF_KEY = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/**
 * Places are in pixels from the canvas's top left corner.
 * @param {HTMLCanvasElement} canvas
 * @param {object} on
 * @param {(dx: number, dy: number) => void} on.pan
 * @param {(factor: number, x?: number, y?: number) => void} on.zoom
 * @param {(x: number, y: number) => void} on.point
 * @param {(x: number, y: number) => void} on.choose
 * @param {() => void} on.fit
 */
export function watchGestures(canvas, on) {
  const pointers = new Map();
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    if (!pointers.has(pointerId)) return on.point(x, y);
    const [lastX, lastY] = pointers.get(pointerId);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - lastX, y - lastY);
    on.pan((x - lastX) / pointers.size, (y - lastY) / pointers.size);
    if (!other) return;
    const spread = (atX, atY) => Math.hypot(atX - other[0], atY - other[1]) || 1;
    on.zoom(spread(x, y) / spread(lastX, lastY), (x + other[0]) / 2, (y + other[1]) / 2);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("pointerleave", () => on.point(NaN, NaN));
  canvas.addEventListener("click", (event) => travelled < CLICK_SLOP && on.choose(event.offsetX, event.offsetY));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    on.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in PAN_OF_KEY) on.pan(...PAN_OF_KEY[event.key].map((sign) => sign * KEY_STEP));
    else if (event.key in ZOOM_OF_KEY) on.zoom(ZOOM_OF_KEY[event.key]);
    else if (event.key === "0") on.fit();
    else return;
    event.preventDefault();
  });
}
