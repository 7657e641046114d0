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
 * @property {number} density
 * @property {Piece[]} pieces If there are any, `rect` has only the trimmed size.
 */

/** @typedef {Pick<Region, "rect" | "flipX" | "flipY" | "transpose">} Stored */

/**
 * Its texels are stretched over `area`, a rectangle of the trimmed image.
 * @typedef {Stored & { area: number[] }} Piece
 */

/** @typedef {{ name: string, constant: string, file: string }} Named */

/**
 * @typedef {object} SpriteFields
 * @property {"sprite"} kind
 * @property {Region} region
 * @property {{ fixed: number[], padding: number[] } | null} borders Left, top, right and bottom.
 * @property {[string, unknown][]} properties
 */

/**
 * @typedef {object} GlyphFields
 * @property {"glyph"} kind
 * @property {string} text Several characters for a ligature, and none if only shaping reaches it.
 * @property {number} advance
 * @property {number} font
 * @property {Region} region
 * @property {Region[]} layers Its further pictures, of which a backing is the first.
 */

/**
 * @typedef {object} ClipFields
 * @property {"animation"} kind
 * @property {{ sprite: number, duration: number }[]} frames
 * @property {boolean} pingPong
 * @property {number | null} repeat
 * @property {number | null} next
 */

/**
 * @typedef {object} FontFields
 * @property {"font"} kind
 * @property {number} lineHeight
 * @property {boolean} distanceField
 * @property {boolean} hasBacking
 * @property {boolean} isShaped
 * @property {number | null} fallback
 * @property {{ pair: number[], amount: number }[]} kerning
 * @property {Glyph[]} glyphs
 */

/** @typedef {{ sprite: number, rect: number[], point: number[] }} SliceKey */
/** @typedef {Named & SpriteFields} Sprite */
/** @typedef {Named & GlyphFields} Glyph */
/** @typedef {Named & ClipFields} Clip */
/** @typedef {Named & FontFields} Font */
/** @typedef {Named & { kind: "grid", columns: number, cells: number[] }} Grid */
/** @typedef {Named & { kind: "slice", keys: SliceKey[] }} Slice */
/** @typedef {Sprite | Glyph} Picture */
/** @typedef {Picture | Clip | Font | Grid | Slice} Asset */
/** @typedef {{ size: number[], fill: number, image: string }} Page */

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} constant
 * @property {number[]} size
 * @property {string} image
 * @property {number} objects
 * @property {string[]} layers Their constants.
 */

/**
 * @typedef {object} Atlas
 * @property {Page[]} pages
 * @property {Sprite[]} sprites
 * @property {Clip[]} animations
 * @property {Font[]} fonts
 * @property {Grid[]} grids
 * @property {Slice[]} slices
 * @property {Level[]} levels
 */

/** @type {Atlas} */
export const atlas = JSON.parse(byId("data", HTMLScriptElement).text);

export const pageImages = await Promise.all(atlas.pages.map(decode));

export const glyphs = atlas.fonts.flatMap((font) => font.glyphs);

/**
 * The pictures that an asset is made of.
 * @param {Asset} asset
 * @returns {Picture[]}
 */
export function picturesOf(asset) {
  switch (asset.kind) {
    case "animation":
      return asset.frames.map(({ sprite }) => atlas.sprites[sprite]);
    case "slice":
      return asset.keys.map(({ sprite }) => atlas.sprites[sprite]);
    case "grid":
      return asset.cells.map((sprite) => atlas.sprites[sprite]);
    case "font":
      return asset.glyphs;
    default:
      return [asset];
  }
}

/** @param {Region} region */
export function isVisible({ rect: [, , width, height] }) {
  return width > 0 && height > 0;
}

/** @param {Stored} stored */
export function trimmedSize({ rect: [, , width, height], transpose }) {
  return transpose ? [height, width] : [width, height];
}

/** @param {Page} page */
async function decode(page) {
  return createImageBitmap(await (await fetch(page.image)).blob());
}
