// The atlas, as `data.rs` describes it. Lengths are pixels and times are milliseconds.
import { byId } from "report/dom.js";

/**
 * @typedef {object} Region
 * @property {number} page
 * @property {number[]} rect In the page: x, y, width and height.
 * @property {boolean} flipX
 * @property {boolean} flipY
 * @property {boolean} transpose After the flips, rows became columns.
 * @property {number[]} offset Of the trimmed image within the untrimmed one.
 * @property {number[]} size Untrimmed.
 * @property {number[]} pivot
 * @property {Piece[]} pieces If there are any, `rect` has only the trimmed size.
 */

/** @typedef {Pick<Region, "rect" | "flipX" | "flipY" | "transpose">} Stored */

/**
 * Its texels are stretched over `area`, a rectangle of the trimmed image.
 * @typedef {Stored & { area: number[] }} Piece
 */

/**
 * A sprite or a glyph.
 * @typedef {object} Picture
 * @property {string} name
 * @property {string} constant
 * @property {string} file
 * @property {Region} region
 * @property {number[] | null} borders Of a nine-patch: left, top, right and bottom.
 * @property {[string, unknown][]} properties
 */

/** @typedef {{ sprite: number, duration: number }} Frame */
/** @typedef {{ name: string, constant: string, frames: Frame[], pingPong: boolean }} Clip */
/** @typedef {{ size: number[], fill: number, image: string }} Page */

/**
 * @typedef {object} Font
 * @property {string} constant
 * @property {number} lineHeight
 * @property {boolean} distanceField
 * @property {{ region: Region, pen: number }[]} sample
 * @property {Picture[]} glyphs
 */

/** @type {{ pages: Page[], sprites: Picture[], animations: Clip[], fonts: Font[] }} */
export const atlas = JSON.parse(byId("data", HTMLScriptElement).text);

export const pageImages = await Promise.all(atlas.pages.map(decode));

/** Everything that takes room in a page. */
export const pictures = [...atlas.sprites, ...atlas.fonts.flatMap((font) => font.glyphs)].filter(
  (picture) => isVisible(picture.region),
);

/** @type {Map<string, Picture[]>} */
const picturesByPlace = new Map();
for (const picture of pictures) {
  const sharers = picturesByPlace.get(place(picture)) ?? [];
  sharers.push(picture);
  picturesByPlace.set(place(picture), sharers);
}

/**
 * The other pictures that are drawn from the same pixels.
 * @param {Picture} picture
 */
export function aliasesOf(picture) {
  return (picturesByPlace.get(place(picture)) ?? []).filter((other) => other !== picture);
}

/** @param {Picture} picture */
export function hasAliases(picture) {
  return (picturesByPlace.get(place(picture))?.length ?? 0) > 1;
}

/** @param {Region} region */
export function isVisible({ rect: [, , width, height] }) {
  return width > 0 && height > 0;
}

/**
 * The rectangles of its page that a region is drawn from.
 * @param {Region} region
 */
export function rectsOf({ rect, pieces }) {
  return pieces.length > 0 ? pieces.map((piece) => piece.rect) : [rect];
}

/** @param {Stored} stored */
export function trimmedSize({ rect: [, , width, height], transpose }) {
  return transpose ? [height, width] : [width, height];
}

/** @param {Picture} picture */
function place({ region }) {
  return `${region.page} ${region.rect[2] * region.rect[3]} ${rectsOf(region)}`;
}

/** @param {Page} page */
async function decode(page) {
  return createImageBitmap(await (await fetch(page.image)).blob());
}
