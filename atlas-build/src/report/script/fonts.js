// A sample line in each font, which the reader can type.
import { atlas } from "report/data.js";
import { byId, canvasOfSize, counted, element, prepare, styled } from "report/dom.js";
import { bounds, drawRegion } from "report/paint.js";
import { choose } from "report/selection.js";
import { Typesetter } from "report/typeset.js";

/** @import { Font, Region } from "report/data.js" */

/** How much faster than a field's value its glyph's opacity rises, at the outline. */
const FIELD_CONTRAST = 4;

export function showFonts() {
  const field = byId("sample", HTMLInputElement);
  for (const font of atlas.fonts) {
    const [card, typesetter] = [styled("button", "font"), new Typesetter(font)];
    const update = () => {
      const { regions, missing } = typesetter.set(field.value || typesetter.specimen());
      const line = element("div", sample(font, regions));
      card.replaceChildren(element("code", font.constant), line, caption(font, missing));
    };
    update();
    field.addEventListener("input", update);
    card.onclick = () => choose(font);
    byId("fonts", HTMLElement).append(card);
  }
}

/**
 * @param {Font} font
 * @param {string[]} missing
 */
function caption({ glyphs, lineHeight, isShaped }, missing) {
  if (missing.length > 0) {
    return styled("small", "missing", `${isShaped ? "Not baked" : "Lacks"}: ${missing.join(" ")}`);
  }
  const facts = `${counted(glyphs.length, "glyph")}, ${Math.round(lineHeight)} px a line`;
  return element("small", isShaped ? `${facts}, shown without shaping` : facts);
}

/**
 * @param {Font} font
 * @param {Region[]} regions
 */
function sample(font, regions) {
  const box = regions.length > 0 ? bounds(regions) : new DOMRect();
  const size = [Math.max(box.width, 1), Math.max(box.height, 1)];
  const canvas = canvasOfSize(size);
  const context = prepare(canvas, size);
  // A field is opaque, so its glyph would otherwise cut into the one before.
  context.globalCompositeOperation = font.distanceField ? "lighten" : "source-over";
  regions.forEach((region) => drawRegion(context, region, [-box.x, -box.y]));
  if (font.distanceField) {
    resolveField(context);
  }
  return canvas;
}

/**
 * Turns a canvas of distances into white letters.
 * @param {CanvasRenderingContext2D} context
 */
function resolveField(context) {
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let start = 0; start < image.data.length; start += 4) {
    const [, median] = image.data.slice(start, start + 3).sort();
    image.data.set([255, 255, 255, (median - 128) * FIELD_CONTRAST + 128], start);
  }
  context.putImageData(image, 0, 0);
}
