// All that is known about one picture.
import { copyButton } from "report/clipboard.js";
import { aliasesOf, isVisible, trimmedSize } from "report/data.js";
import { byId, canvasOfSize, element, prepare } from "report/dom.js";
import { COLORS, bounds, drawRegion, frame, markPivot, outline } from "report/paint.js";

/** @import { Picture, Region } from "report/data.js" */

const PREVIEW_SIZE = [312, 200];
const PREVIEW_MARGIN = 12;
/** Indexed by `flipX`, `flipY` and `transpose` as bits. */
const ORIENTATIONS = [
  "upright",
  "mirrored left to right",
  "mirrored top to bottom",
  "turned half round",
  "mirrored along its diagonal",
  "turned left",
  "turned right",
  "mirrored along its other diagonal",
];

/** @param {Picture} picture */
export function showDetails(picture) {
  const terms = facts(picture).flatMap(([term, value]) => [
    element("dt", term),
    element("dd", value),
  ]);
  byId("details", HTMLElement).replaceChildren(
    preview(picture.region),
    element("h3", picture.name),
    copyButton(picture.constant, element("code", picture.constant)),
    element("dl", ...terms),
  );
}

/** @param {Picture} picture */
function facts(picture) {
  const { region } = picture;
  const known = [
    ["File", picture.file],
    ["Size", region.size.join(" × ")],
    ["Trimmed", `${trimmedSize(region).join(" × ")} at ${region.offset.join(", ")}`],
    ["Pivot", region.pivot.map((length) => Number(length.toFixed(2))).join(", ")],
    ["Lies", whereabouts(region)],
    ["Borders", picture.borders?.join(", ") ?? ""],
    [
      "Aliases",
      aliasesOf(picture)
        .map((alias) => alias.name)
        .join("\n"),
    ],
    ...picture.properties.map(([key, value]) => [key, JSON.stringify(value)]),
  ];
  return known.filter(([, value]) => value !== "");
}

/** @param {Region} region */
function whereabouts(region) {
  const { page, rect, flipX, flipY, transpose } = region;
  if (region.pieces.length > 0) {
    return `cut into ${region.pieces.length}, on page ${page}`;
  }
  const orientation = ORIENTATIONS[Number(flipX) + 2 * Number(flipY) + 4 * Number(transpose)];
  return isVisible(region)
    ? `${orientation}, at ${rect[0]}, ${rect[1]} of page ${page}`
    : "nowhere: it is empty";
}

/** @param {Region} region */
function preview(region) {
  const canvas = canvasOfSize(PREVIEW_SIZE);
  const context = prepare(canvas, PREVIEW_SIZE);
  const box = bounds([region]);
  const pixel = 1 / frame(context, box, PREVIEW_SIZE, PREVIEW_MARGIN);
  drawRegion(context, region);
  outline(context, [box.x, box.y, box.width, box.height], "#929cb2", pixel);
  outline(
    context,
    [box.x + region.offset[0], box.y + region.offset[1], ...trimmedSize(region)],
    COLORS.trim,
    pixel,
  );
  markPivot(context, { x: 0, y: 0 }, pixel);
  return canvas;
}
