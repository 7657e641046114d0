// Keeps a slow drawing as square tiles, so that moving it costs only the tiles that come into view.
import { element } from "report/dom.js";

/** In the screen's own pixels, so that tiles meet without a seam. */
const TILE_SIZE = 256;

/**
 * Draws what lies in `window`, a rectangle of the page.
 * @typedef {(context: CanvasRenderingContext2D, window: number[], zoom: number) => void} Painter
 */

export class Tiles {
  /** @type {Map<string, HTMLCanvasElement>} */
  #tiles = new Map();
  #paint;

  /** @param {Painter} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} corner Where the page's top-left corner lies, in the screen's own pixels.
   * @param {number} zoom
   */
  draw(context, [left, top], zoom) {
    const inView = new Map();
    context.resetTransform();
    for (const y of starts(top, context.canvas.height)) {
      for (const x of starts(left, context.canvas.width)) {
        const key = `${x} ${y} ${zoom} ${devicePixelRatio}`;
        const tile = this.#tiles.get(key) ?? this.#createTile([x, y], zoom);
        context.drawImage(tile, left + x, top + y);
        inView.set(key, tile);
      }
    }
    this.#tiles = inView;
  }

  /**
   * @param {number[]} start
   * @param {number} zoom
   */
  #createTile([x, y], zoom) {
    const tile = Object.assign(element("canvas"), { width: TILE_SIZE, height: TILE_SIZE });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    const scale = zoom * devicePixelRatio;
    context.setTransform(scale, 0, 0, scale, -x, -y);
    this.#paint(
      context,
      [x, y, TILE_SIZE, TILE_SIZE].map((length) => length / scale),
      zoom,
    );
    return tile;
  }
}

/**
 * Along one axis, where the tiles in view start, measured from the page's corner.
 * @param {number} corner
 * @param {number} length Of the canvas.
 */
function* starts(corner, length) {
  const first = Math.floor(-corner / TILE_SIZE) * TILE_SIZE;
  for (let start = first; corner + start < length; start += TILE_SIZE) {
    yield start;
  }
}
