// Where assets lie in the pages, which of them share pixels, and how much room they take.
import { atlas, glyphs, isVisible, picturesOf } from "report/data.js";

/** @import { Asset, Picture } from "report/data.js" */

/** @typedef {{ picture: Picture, page: number, rect: number[] }} Place */

/** Everything that takes room in a page. */
export const pictures = [...atlas.sprites, ...glyphs].filter(({ region }) => isVisible(region));

const picturesByPixels = Map.groupBy(pictures, pixelsKey);

/**
 * The rectangles that an asset is drawn from.
 * @param {Asset} asset
 * @returns {Place[]}
 */
export function placesOf(asset) {
  return picturesOf(asset).flatMap((picture) => {
    const regions = [picture.region, ...(picture.kind === "glyph" ? picture.layers : [])];
    return regions.filter(isVisible).flatMap((region) => {
      const stored = region.pieces.length > 0 ? region.pieces : [region];
      return stored.map(({ rect }) => ({ picture, page: region.page, rect }));
    });
  });
}

/**
 * The pixels that assets cover. What they share counts once.
 * @param {Asset[]} assets
 */
export function areaOf(assets) {
  const rects = new Map(assets.flatMap(placesOf).map((place) => [placeKey(place), place.rect]));
  return [...rects.values()].reduce((sum, [, , width, height]) => sum + width * height, 0);
}

/**
 * The other pictures that are drawn from the same pixels.
 * @param {Picture} picture
 */
export function aliasesOf(picture) {
  return (picturesByPixels.get(pixelsKey(picture)) ?? []).filter((other) => other !== picture);
}

/** @param {Picture} picture */
export function hasAliases(picture) {
  return (picturesByPixels.get(pixelsKey(picture))?.length ?? 0) > 1;
}

/** @param {Place} place */
function placeKey({ page, rect }) {
  return `${page} ${rect}`;
}

/** @param {Picture} picture */
function pixelsKey(picture) {
  // Cut sprites of different sizes can stretch the same pieces.
  const [, , width, height] = picture.region.rect;
  return `${width * height} ${placesOf(picture).map(placeKey)}`;
}
