// An asset in brief, for a row of the list or the label at the pointer.
import { isVisible, picturesOf } from "report/data.js";
import { canvasOfSize, decimal, element, prepare, tail } from "report/dom.js";
import { bounds, drawRegion, frame } from "report/paint.js";
import { areaOf } from "report/places.js";

/** @import { Asset } from "report/data.js" */

const THUMBNAIL_SIZE = [36, 36];

/** @param {Asset} asset */
export function cardParts(asset) {
  return [
    thumbnail(asset),
    tail(asset.name),
    element("small", asset.kind === "sprite" ? "" : asset.kind),
    element("code", tail(asset.constant)),
    element("small", `${decimal(areaOf([asset]))} px`),
  ];
}

/** @param {Asset} asset */
export function thumbnail(asset) {
  const canvas = canvasOfSize(THUMBNAIL_SIZE);
  const context = prepare(canvas, THUMBNAIL_SIZE);
  const visible = picturesOf(asset).filter(({ region }) => isVisible(region));
  const letter = visible.find((picture) => picture.kind === "glyph" && /[A0]/.test(picture.text));
  const picture = letter ?? visible.at(0);
  if (picture) {
    frame(context, bounds([picture.region]), THUMBNAIL_SIZE);
    drawRegion(context, picture.region);
  }
  return canvas;
}
