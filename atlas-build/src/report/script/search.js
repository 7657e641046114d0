// Finds the assets that fit a query, the best first.
import { charactersOf, spells } from "report/characters.js";
import { atlas, glyphs } from "report/data.js";
import { assets } from "report/order.js";

/** @import { Asset } from "report/data.js" */

/** @typedef {{ text: string, characters: string, folded: string, words: string[] }} Query */
/** @typedef {{ asset: Asset, name: string, leaf: string, constant: string, all: string }} Entry */

/** The query for the files that are in no folder. */
export const TOP_LEVEL = "./";

const entries = [...assets, ...glyphs].map(toEntry);

/**
 * An asset ranks by the first of these that holds.
 * @type {((entry: Entry, query: Query) => boolean)[]}
 */
const RANKS = [
  ({ asset }, { text, characters }) =>
    asset.kind === "glyph" ? spells(asset, characters) : asset.name === text,
  ({ constant }, { text }) => constant.endsWith(`::${text}`),
  ({ name }, { folded }) => name === folded,
  ({ leaf }, { folded }) => leaf === folded,
  ({ constant }, { folded }) => constant.toLowerCase().endsWith(`::${folded}`),
  ({ leaf, name }, { folded }) => leaf.startsWith(folded) || name.startsWith(folded),
  ({ name }, { words }) => words.every((word) => name.includes(word)),
  ({ all }, { words }) => words.every((word) => all.includes(word)),
];

/**
 * Of a folder's assets, none is the best.
 * @param {string} typed Not blank.
 * @returns {{ matches: Asset[], best?: Asset }}
 */
export function search(typed) {
  const text = typed.trim().normalize();
  const folded = fold(text);
  const inFolder = folded.endsWith("/") ? assets.filter(({ file }) => liesIn(file, folded)) : [];
  if (inFolder.length > 0) {
    return { matches: inFolder };
  }
  const query = { text, characters: charactersOf(text), folded, words: folded.split(/\s+/) };
  const ranks = Map.groupBy(entries, (entry) => RANKS.findIndex((holds) => holds(entry, query)));
  const matches = RANKS.flatMap((_, rank) => ranks.get(rank) ?? []).map(({ asset }) => asset);
  return { matches, best: matches[0] };
}

/**
 * @param {string} file
 * @param {string} folder Folded.
 */
function liesIn(file, folder) {
  return folder === TOP_LEVEL ? !file.includes("/") : fold(file).startsWith(folder);
}

/** @param {Asset} asset */
function toEntry(asset) {
  // The leading `::` lets a query be any number of a path's last segments, or all of them.
  const [name, constant] = [fold(asset.name), `::${asset.constant}`];
  const all = `${name} ${fold(asset.file)} ${fold(asset.constant)}`;
  if (asset.kind === "glyph") {
    // A font's name or constant finds its glyphs too, but after everything else.
    const isOwn = asset.constant !== atlas.fonts[asset.font].constant;
    return { asset, name: "", leaf: "", constant: isOwn ? constant : "", all };
  }
  return { asset, name, leaf: name.slice(name.lastIndexOf("/") + 1), constant, all };
}

/** @param {string} text */
function fold(text) {
  return text.normalize().toLowerCase();
}
