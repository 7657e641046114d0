// Which part of a page the viewer shows. It holds the middle, so a resized window keeps that.

const MARGIN = 20;
/** Where the buttons stop. Whole multiples keep pixel art even. */
const STOPS = [
  1 / 32,
  1 / 16,
  1 / 8,
  1 / 4,
  1 / 2,
  3 / 4,
  1,
  2,
  3,
  4,
  6,
  8,
  12,
  16,
  24,
  32,
  48,
  64,
];
const [LEAST_ZOOM, MOST_ZOOM] = [STOPS[0], STOPS[STOPS.length - 1]];

export class Camera {
  zoom = 1;
  /** Whether it shows the whole page, and should go on doing so when the window changes. */
  isFitted = true;
  /** The point of the page in the middle of the canvas. */
  #center = [0, 0];
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  get size() {
    return [this.#canvas.clientWidth, this.#canvas.clientHeight];
  }

  /** Where the page's top-left corner lies in the canvas. */
  get corner() {
    return this.size.map((length, axis) => length / 2 - this.#center[axis] * this.zoom);
  }

  /** @param {number[]} point In the canvas. */
  toPage(point) {
    return this.corner.map((start, axis) => (point[axis] - start) / this.zoom);
  }

  /** @param {number[]} pageSize */
  fit(pageSize) {
    const zooms = this.size.map((length, axis) => (length - 2 * MARGIN) / pageSize[axis]);
    this.zoom = limitZoom(Math.min(...zooms));
    this.#center = pageSize.map((length) => length / 2);
    this.isFitted = true;
  }

  get nextZoomIn() {
    return STOPS.find((stop) => stop > this.zoom) ?? MOST_ZOOM;
  }

  get nextZoomOut() {
    return STOPS.findLast((stop) => stop < this.zoom) ?? LEAST_ZOOM;
  }

  /**
   * It stops at 100% if that is on the way.
   * @param {number} zoom
   * @param {number[]} anchor The point of the canvas that stays still.
   */
  zoomTo(zoom, anchor = this.size.map((length) => length / 2)) {
    const before = this.toPage(anchor);
    const passesActualSize = Math.min(this.zoom, zoom) < 1 && Math.max(this.zoom, zoom) > 1;
    this.zoom = passesActualSize ? 1 : limitZoom(zoom);
    this.moveBy(this.toPage(anchor).map((after, axis) => (after - before[axis]) * this.zoom));
  }

  /** @param {number[]} distance How far the page moves in the canvas. */
  moveBy(distance) {
    this.#center = this.#center.map((value, axis) => value - distance[axis] / this.zoom);
    this.isFitted = false;
  }

  /** @param {number[]} rect In the page. */
  centerOn([x, y, width, height]) {
    this.#center = [x + width / 2, y + height / 2];
    this.isFitted = false;
  }

  /** @param {number[]} rect In the page. */
  shows([x, y, width, height]) {
    const [[left, top], [right, bottom]] = [this.toPage([0, 0]), this.toPage(this.size)];
    return x >= left && y >= top && x + width <= right && y + height <= bottom;
  }
}

/** @param {number} zoom */
function limitZoom(zoom) {
  return Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM);
}
