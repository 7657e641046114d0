// The lines that show how a picture is divided: borders, padding, pieces and slices.
import { atlas } from "report/data.js";
import { COLORS, markPivot, outline } from "report/paint.js";

/** @import { Picture } from "report/data.js" */

/**
 * Its rectangle is measured from the picture's untrimmed top-left corner.
 * @typedef {{ kind: keyof typeof COLORS, rect: number[], point?: number[] }} Guide
 */

const SIDES = ["left", "top", "right", "bottom"];

const keysBySprite = Map.groupBy(
  atlas.slices.flatMap((slice) => slice.keys.map((key) => ({ ...key, slice }))),
  ({ sprite }) => /** @type {Picture} */ (atlas.sprites[sprite]),
);

/** @param {Picture} picture */
export function sliceKeysOf(picture) {
  return keysBySprite.get(picture) ?? [];
}

/** @param {number[]} sides */
export function namedSides(sides) {
  return sides.map((length, side) => `${SIDES[side]} ${length}`);
}

/** @param {Picture} picture */
export function guidesOf(picture) {
  const { size, offset, pieces } = picture.region;
  /** @type {Guide[]} */
  const guides = [];
  for (const piece of pieces) {
    // Pieces meet at the centres of their outermost texels.
    const [x, y, width, height] = piece.area;
    const rect = [offset[0] + x + 0.5, offset[1] + y + 0.5, width - 1, height - 1];
    guides.push({ kind: "pieces", rect });
  }
  if (picture.kind === "sprite" && picture.borders) {
    const [left, top, width, height] = inset(size, picture.borders.fixed);
    guides.push(
      { kind: "borders", rect: [left, 0, width, size[1]] },
      { kind: "borders", rect: [0, top, size[0], height] },
      { kind: "padding", rect: inset(size, picture.borders.padding) },
    );
  }
  for (const { rect, point } of sliceKeysOf(picture)) {
    guides.push({ kind: "slices", rect, point });
  }
  return guides;
}

/**
 * @param {CanvasRenderingContext2D} context With its origin at the picture's top-left corner.
 * @param {Picture} picture
 * @param {number} pixel The length of a screen pixel in the context's units.
 */
export function drawGuides(context, picture, pixel) {
  for (const { kind, rect, point } of guidesOf(picture)) {
    // Padding often lies on the borders, which show between its dashes.
    context.setLineDash(kind === "padding" ? [6 * pixel, 6 * pixel] : []);
    outline(context, rect, COLORS[kind], 2 * pixel);
    if (point) {
      markPivot(context, { x: point[0], y: point[1] }, pixel * 0.6, COLORS[kind]);
    }
  }
  context.setLineDash([]);
}

/**
 * @param {number[]} size
 * @param {number[]} sides
 */
function inset([width, height], [left, top, right, bottom]) {
  return [left, top, width - left - right, height - top - bottom];
}
