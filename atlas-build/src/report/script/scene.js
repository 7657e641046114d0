// Paints a page with its overlays, and the selection over it.
import { isVisible, pageImages } from "report/data.js";
import { drawGuides } from "report/guides.js";
import { COLORS, markPivot, outline, toPage } from "report/paint.js";
import { hasAliases, pictures, placesOf } from "report/places.js";

/** @import { Asset, Picture } from "report/data.js" */
/** @import { Place } from "report/places.js" */
/** @import { Painter } from "report/tiles.js" */

/** @typedef {{ boxes: boolean, pivots: boolean, aliases: boolean }} Overlays */

/** How far a mark reaches beyond its rectangle, in screen pixels. */
const MARK_REACH = 4;

export const placesByPage = Map.groupBy(pictures.flatMap(placesOf), ({ page }) => page);

/**
 * @param {number} page
 * @param {Overlays} overlays
 * @param {Place[] | undefined} matches All else is dimmed.
 * @returns {Painter}
 */
export function pagePainter(page, overlays, matches) {
  const places = placesByPage.get(page) ?? [];
  const boxes = overlays.boxes ? places : [];
  const aliases = overlays.aliases ? places.filter(({ picture }) => hasAliases(picture)) : [];
  const pivots = overlays.pivots ? pivotsOn(page) : [];
  const lit = matches?.filter((place) => place.page === page);
  return (context, window, zoom) => {
    const pixel = 1 / zoom;
    /** @param {{ rect: number[] }[]} marks */
    const near = (marks) =>
      marks.map(({ rect }) => rect).filter((rect) => meets(rect, window, MARK_REACH * pixel));
    context.imageSmoothingEnabled = zoom < 2;
    drawImage(context, pageImages[page], lit && near(lit));
    near(boxes).forEach((rect) => outline(context, rect, COLORS.trim, pixel / 2));
    near(aliases).forEach((rect) => outline(context, rect, COLORS.alias, 2 * pixel));
    near(pivots).forEach(([x, y]) => markPivot(context, { x, y }, pixel * 0.6));
  };
}

/**
 * @param {CanvasRenderingContext2D} context In the page's coordinates.
 * @param {number} page
 * @param {Asset} asset
 * @param {number} pixel The length of a screen pixel in the context's units.
 */
export function markSelected(context, page, asset, pixel) {
  if (asset.kind === "sprite" && isWholeOn(page, asset)) {
    const { a, b, c, d, e, f } = toPage(asset.region, asset.region.offset);
    context.save();
    context.transform(a, b, c, d, e, f);
    drawGuides(context, asset, pixel);
    context.restore();
  }
  for (const { rect } of placesOf(asset).filter((place) => place.page === page)) {
    outline(context, rect, COLORS.focus, 2 * pixel);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ImageBitmap} image
 * @param {number[][] | undefined} lit The only rectangles that are not dimmed.
 */
function drawImage(context, image, lit) {
  context.fillStyle = "#323847";
  context.fillRect(0, 0, image.width, image.height);
  context.globalAlpha = lit ? 0.15 : 1;
  context.drawImage(image, 0, 0);
  context.globalAlpha = 1;
  for (const [x, y, width, height] of lit ?? []) {
    context.drawImage(image, x, y, width, height, x, y, width, height);
  }
}

/** @param {number} page */
function pivotsOn(page) {
  return pictures
    .filter((picture) => isWholeOn(page, picture))
    .map(({ region }) => {
      const { x, y } = new DOMPoint(...region.pivot).matrixTransform(toPage(region, region.offset));
      return { rect: [x, y, 0, 0] };
    });
}

/**
 * The pivot and the guides of a cut sprite are nowhere in the page.
 * @param {number} page
 * @param {Picture} picture
 */
function isWholeOn(page, { region }) {
  return region.page === page && region.pieces.length === 0 && isVisible(region);
}

/**
 * @param {number[]} first
 * @param {number[]} second
 * @param {number} reach
 */
function meets(first, second, reach) {
  return [0, 1].every(
    (axis) =>
      first[axis] - reach < second[axis] + second[axis + 2] &&
      second[axis] < first[axis] + first[axis + 2] + reach,
  );
}
