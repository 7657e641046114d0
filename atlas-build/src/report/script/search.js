// Finds the assets that fit a query, the best first.
import { atlas, glyphs } from "report/data.js";

/** @import { Asset, Glyph } from "report/data.js" */

/** @typedef {{ text: string, folded: string, words: string[] }} Query */
/** @typedef {{ asset: Asset, name: string, leaf: string, constant: string, all: string }} Entry */

/** @type {Asset[]} */
export const assets = [
  ...atlas.sprites,
  ...atlas.animations,
  ...atlas.grids,
  ...atlas.slices,
  ...atlas.fonts,
];

const entries = [...assets, ...glyphs].map(toEntry);

/**
 * An asset ranks by the first of these that holds.
 * @type {((entry: Entry, query: Query) => boolean)[]}
 */
const RANKS = [
  ({ asset }, { text }) => (asset.kind === "glyph" ? isSpelled(asset, text) : asset.name === text),
  ({ name, constant }, { folded }) => name === folded || constant === folded,
  ({ leaf }, { folded }) => leaf === folded,
  ({ leaf, name }, { folded }) => leaf.startsWith(folded) || name.startsWith(folded),
  ({ name }, { words }) => words.every((word) => name.includes(word)),
  ({ all }, { words }) => words.every((word) => all.includes(word)),
];

/** @param {string} text Not blank. */
export function search(text) {
  const folded = fold(text.trim());
  const inFolder = assets.filter(
    ({ file }) => folded.endsWith("/") && fold(file).startsWith(folded),
  );
  if (inFolder.length > 0) {
    return inFolder;
  }
  const query = { text: text.trim().normalize(), folded, words: folded.split(/\s+/) };
  const ranks = Map.groupBy(entries, (entry) => RANKS.findIndex((holds) => holds(entry, query)));
  return RANKS.flatMap((_, rank) => ranks.get(rank) ?? []).map(({ asset }) => asset);
}

/**
 * Such as `U+20AC`.
 * @param {string} text
 */
export function codePoints(text) {
  const numbers = [...text].map((character) => character.codePointAt(0) ?? 0);
  return numbers
    .map((number) => `U+${number.toString(16).toUpperCase().padStart(4, "0")}`)
    .join(" ");
}

/**
 * @param {Glyph} glyph
 * @param {string} text
 */
function isSpelled(glyph, text) {
  return glyph.text.normalize() === text || codePoints(glyph.text) === text.toUpperCase();
}

/** @param {Asset} asset */
function toEntry(asset) {
  const [name, constant] = [fold(asset.name), fold(asset.constant)];
  const all = `${name} ${fold(asset.file)} ${constant}`;
  if (asset.kind === "glyph") {
    // A font's name finds its glyphs too, but after everything else.
    return { asset, name: "", leaf: "", constant, all };
  }
  return { asset, name, leaf: name.slice(name.lastIndexOf("/") + 1), constant, all };
}

/** @param {string} text */
function fold(text) {
  return text.normalize().toLowerCase();
}
