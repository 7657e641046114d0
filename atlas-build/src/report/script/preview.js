// The large picture at the head of the details.
import { atlas, picturesOf, trimmedSize } from "report/data.js";
import { canvasOfSize, prepare, styled } from "report/dom.js";
import { drawGuides, guidesOf } from "report/guides.js";
import { drawLabels } from "report/labels.js";
import { COLORS, bounds, drawRegion, frame, markPivot, outline } from "report/paint.js";

/** @import { Asset, Grid, Picture } from "report/data.js" */

const SIZE = [312, 200];
const MARGIN = 12;

export class Preview {
  canvas = Object.assign(canvasOfSize(SIZE), { id: "preview" });

  /**
   * @param {Picture} picture
   * @param {DOMRect} box What to fit in, with the pivot at the origin.
   */
  showPicture(picture, box = bounds([picture.region])) {
    const { region } = picture;
    const context = prepare(this.canvas, SIZE);
    const pixel = 1 / frame(context, box, SIZE, MARGIN);
    if (picture.kind === "glyph" && atlas.fonts[picture.font].hasBacking) {
      drawRegion(context, picture.layers[0]);
    }
    drawRegion(context, region);
    context.translate(-region.pivot[0], -region.pivot[1]);
    outline(context, [0, 0, ...region.size], COLORS.edge, pixel);
    outline(context, [...region.offset, ...trimmedSize(region)], COLORS.trim, pixel);
    drawGuides(context, picture, pixel);
    markPivot(context, new DOMPoint(...region.pivot), pixel);
    drawLabels(context, picture, SIZE);
    return this.canvas;
  }

  /** @param {Grid} grid */
  showGrid(grid) {
    const cells = picturesOf(grid).map(({ region }) => region);
    const [width, height] = cells[0].size;
    const rows = Math.ceil(cells.length / grid.columns);
    const context = prepare(this.canvas, SIZE);
    const box = new DOMRect(0, 0, grid.columns * width, rows * height);
    const pixel = 1 / frame(context, box, SIZE, MARGIN);
    cells.forEach((region, index) => {
      const [x, y] = [(index % grid.columns) * width, Math.floor(index / grid.columns) * height];
      drawRegion(context, region, [x + region.pivot[0], y + region.pivot[1]]);
      outline(context, [x, y, width, height], COLORS.grid, 2 * pixel);
    });
    return this.canvas;
  }
}

/**
 * Names the colours of the lines in an asset's preview.
 * @param {Asset} asset
 */
export function legend(asset) {
  /** @type {(keyof typeof COLORS)[]} */
  const kinds = [
    "trim",
    "pivot",
    ...picturesOf(asset)
      .flatMap(guidesOf)
      .map(({ kind }) => kind),
  ];
  const entries = [...new Set(kinds)].map((kind) => {
    const entry = styled("small", "swatch", kind);
    entry.style.borderColor = COLORS[kind];
    return entry;
  });
  return styled("p", "group", ...entries);
}
