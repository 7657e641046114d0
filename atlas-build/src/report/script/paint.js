// Draws regions upright, however they lie in their page, and the marks that go on them.
import { isVisible, pageImages, trimmedSize } from "report/data.js";

/** @import { Region, Stored } from "report/data.js" */

export const COLORS = {
  focus: "#ffc857",
  edge: "#929cb2",
  trim: "#5ad1ff",
  pivot: "#ff6b8b",
  alias: "#b78cff",
  borders: "#4dff88",
  padding: "#ff9d3c",
  pieces: "#ff5cf0",
  grid: "#f4ff5c",
  slices: "#ff4040",
};

/** @type {WeakMap<Region, OffscreenCanvas>} */
const assembled = new WeakMap();

/**
 * Takes a point of the upright, untrimmed image to where it lies in the page.
 * @param {Stored} stored
 * @param {number[]} offset
 */
export function toPage(stored, [x, y] = [0, 0]) {
  const [width, height] = trimmedSize(stored);
  return new DOMMatrix()
    .translate(stored.rect[0], stored.rect[1])
    .multiply(new DOMMatrix(stored.transpose ? [0, 1, 1, 0, 0, 0] : undefined))
    .translate(stored.flipX ? width : 0, stored.flipY ? height : 0)
    .scale(stored.flipX ? -1 : 1, stored.flipY ? -1 : 1)
    .translate(-x, -y);
}

/**
 * Draws a region with its pivot at a point.
 * @param {CanvasRenderingContext2D} context
 * @param {Region} region
 * @param {number[]} point
 */
export function drawRegion(context, region, [x, y] = [0, 0]) {
  if (!isVisible(region)) {
    return;
  }
  context.save();
  context.translate(x - region.pivot[0] + region.offset[0], y - region.pivot[1] + region.offset[1]);
  if (region.pieces.length > 0) {
    context.drawImage(assembled.get(region) ?? assemble(region), 0, 0);
  } else {
    drawUpright(context, region.page, region);
  }
  context.restore();
}

/**
 * Leaves the context transformed.
 * @param {CanvasTransform & CanvasDrawImage} context
 * @param {number} page
 * @param {Stored} stored
 */
function drawUpright(context, page, stored) {
  const { a, b, c, d, e, f } = toPage(stored).inverse();
  const [left, top, width, height] = stored.rect;
  context.transform(a, b, c, d, e, f);
  context.drawImage(pageImages[page], left, top, width, height, left, top, width, height);
}

/**
 * The trimmed image of a cut sprite.
 * @param {Region} region
 */
function assemble(region) {
  const canvas = new OffscreenCanvas(region.rect[2], region.rect[3]);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  for (const piece of region.pieces) {
    const [x, y, width, height] = piece.area;
    const [columns, rows] = trimmedSize(piece);
    context.resetTransform();
    // Neighbours both hold the line between them, which must not blend with itself.
    context.clearRect(x, y, width, height);
    context.setTransform(width / columns, 0, 0, height / rows, x, y);
    drawUpright(context, region.page, piece);
  }
  assembled.set(region, canvas);
  return canvas;
}

/**
 * The box that holds all the untrimmed regions when their pivots lie at the origin.
 * @param {Region[]} regions
 */
export function bounds(regions) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { pivot, size } of regions) {
    [left, top] = [Math.min(left, -pivot[0]), Math.min(top, -pivot[1])];
    [right, bottom] = [Math.max(right, size[0] - pivot[0]), Math.max(bottom, size[1] - pivot[1])];
  }
  return new DOMRect(left, top, right - left, bottom - top);
}

/**
 * Scales and moves a context so that `box` lies in the middle of its canvas. Returns the scale.
 * @param {CanvasRenderingContext2D} context
 * @param {DOMRect} box
 * @param {number[]} size Of the canvas.
 */
export function frame(context, box, [width, height], margin = 0) {
  const most = Math.min(
    (width - 2 * margin) / (box.width || 1),
    (height - 2 * margin) / (box.height || 1),
  );
  // Whole multiples keep pixel art even.
  const scale = most >= 1 ? Math.floor(most) : most;
  context.translate(
    Math.round((width - box.width * scale) / 2),
    Math.round((height - box.height * scale) / 2),
  );
  context.scale(scale, scale);
  context.translate(-box.x, -box.y);
  context.imageSmoothingEnabled = scale < 1;
  return scale;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} rect
 * @param {string} color
 * @param {number} thickness
 */
export function outline(context, [x, y, width, height], color, thickness) {
  context.strokeStyle = color;
  context.lineWidth = thickness;
  context.strokeRect(x, y, width, height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }} point
 * @param {number} pixel The length of a screen pixel in the context's units.
 */
export function markPivot(context, { x, y }, pixel, color = COLORS.pivot) {
  context.fillStyle = color;
  context.fillRect(x - 5 * pixel, y - pixel, 10 * pixel, 2 * pixel);
  context.fillRect(x - pixel, y - 5 * pixel, 2 * pixel, 10 * pixel);
}
