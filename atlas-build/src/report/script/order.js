// The orders in which assets are listed.
import { atlas, picturesOf } from "report/data.js";
import { areaOf } from "report/places.js";

/** @import { Asset } from "report/data.js" */

const { sprites, animations, grids, slices, fonts } = atlas;
const { compare } = new Intl.Collator("en", { numeric: true });

/**
 * These come by the hundred, and would bury the rest.
 * @type {Set<Asset>}
 */
const late = new Set([...animations, ...slices, ...[...animations, ...grids].flatMap(picturesOf)]);

/**
 * All but the glyphs, by name: first still sprites, grids and fonts, and then the rest.
 * @type {Asset[]}
 */
export const assets = [...sprites, ...animations, ...grids, ...slices, ...fonts].sort(
  (first, second) =>
    Number(late.has(first)) - Number(late.has(second)) || compare(first.name, second.name),
);

/**
 * Animations, grids and slices only borrow their sprites' pixels.
 * @param {Asset} asset
 */
export function takesRoom({ kind }) {
  return kind === "sprite" || kind === "font" || kind === "glyph";
}

/**
 * What takes no room of its own comes last.
 * @param {Asset[]} assets
 */
export function largestFirst(assets) {
  return assets
    .map((asset) => ({ asset, area: takesRoom(asset) ? areaOf([asset]) : -1 }))
    .sort((first, second) => second.area - first.area)
    .map(({ asset }) => asset);
}
