// Writes on a preview what its slices are called, and how wide each side of its borders is.
import { namedSides, sliceKeysOf } from "report/guides.js";
import { COLORS } from "report/paint.js";

/** @import { Picture } from "report/data.js" */

/**
 * It lies outside `rect`, at the middle of the side that `direction` points to.
 * @typedef {{ text: string, color: string, rect: number[], direction: number[] }} Label
 */

const [LEFT, UP, RIGHT, DOWN] = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];
/** In CSS pixels. */
const [HEIGHT, PADDING] = [14, 3];

/**
 * @param {CanvasRenderingContext2D} context With its origin at the picture's top-left corner.
 * @param {Picture} picture
 * @param {number[]} canvasSize In CSS pixels.
 */
export function drawLabels(context, picture, canvasSize) {
  const toCanvas = new DOMMatrix().scale(1 / devicePixelRatio).multiply(context.getTransform());
  context.save();
  context.setTransform(new DOMMatrix().scale(devicePixelRatio));
  Object.assign(context, { font: "11px system-ui, sans-serif", textBaseline: "middle" });
  /** @type {DOMRect[]} */
  const taken = [];
  for (const label of labelsOf(picture)) {
    const width = context.measureText(label.text).width + 2 * PADDING;
    const box = new DOMRect(0, 0, width, HEIGHT);
    const anchor = toCanvas.transformPoint(anchorOf(label));
    box.x = clamp(anchor.x + ((label.direction[0] - 1) * width) / 2, canvasSize[0] - width);
    box.y = clamp(anchor.y + ((label.direction[1] - 1) * HEIGHT) / 2, canvasSize[1] - HEIGHT);
    while (taken.some((other) => overlaps(box, other))) {
      box.y += HEIGHT;
    }
    taken.push(box);
    context.fillStyle = "#12151ccc";
    context.fillRect(box.x, box.y, width, HEIGHT);
    context.fillStyle = label.color;
    context.fillText(label.text, box.x + PADDING, box.y + HEIGHT / 2);
  }
  context.restore();
}

/**
 * @param {Picture} picture
 * @returns {Label[]}
 */
function labelsOf(picture) {
  const borders = picture.kind === "sprite" ? picture.borders : null;
  const sides = namedSides(borders?.fixed ?? []).map((text, side) => ({
    text,
    color: COLORS.borders,
    rect: [0, 0, ...picture.region.size],
    direction: [LEFT, UP, RIGHT, DOWN][side],
  }));
  const slices = sliceKeysOf(picture).map(({ slice: { name }, rect }) => ({
    text: name.slice(name.lastIndexOf("/") + 1),
    color: COLORS.slices,
    rect,
    direction: UP,
  }));
  return [...sides, ...slices];
}

/** @param {Label} label */
function anchorOf({ rect: [x, y, width, height], direction }) {
  return { x: x + ((direction[0] + 1) * width) / 2, y: y + ((direction[1] + 1) * height) / 2 };
}

/**
 * To a whole pixel, so that text is sharp.
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.round(Math.max(Math.min(value, most), 0));
}

/**
 * @param {DOMRect} first
 * @param {DOMRect} second
 */
function overlaps(first, second) {
  const sharesColumns = first.left < second.right && second.left < first.right;
  return sharesColumns && first.top < second.bottom && second.top < first.bottom;
}
