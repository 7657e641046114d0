// What is known about an asset, as terms and their values.
import { codePoints } from "report/characters.js";
import { atlas, isVisible, picturesOf, trimmedSize } from "report/data.js";
import { counted, decimal, styled } from "report/dom.js";
import { namedSides, sliceKeysOf } from "report/guides.js";
import { aliasesOf, areaOf } from "report/places.js";
import { link } from "report/selection.js";
import { lengthOf } from "report/timeline.js";

/** @import { Asset, Clip, Glyph, Picture, Region, Sprite } from "report/data.js" */

/** @typedef {[string, Node | string]} Fact */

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

/**
 * @param {Asset} asset
 * @returns {Fact[]}
 */
export function factsOf(asset) {
  /** @type {Fact[]} */
  const facts = [
    ["File", asset.file],
    ...ownFacts(asset),
    ["Area", `${decimal(areaOf([asset]))} px`],
  ];
  return facts.filter(([, value]) => value !== "");
}

/**
 * @param {Asset} asset
 * @returns {Fact[]}
 */
function ownFacts(asset) {
  switch (asset.kind) {
    case "sprite":
      return [...pictureFacts(asset), ...spriteFacts(asset)];
    case "glyph":
      return [...glyphFacts(asset), ...pictureFacts(asset)];
    case "animation":
      return clipFacts(asset);
    case "slice":
      return [["Frames", links(picturesOf(asset))]];
    case "grid":
      return [
        ["Cells", `${asset.columns} × ${Math.ceil(asset.cells.length / asset.columns)}`],
        ["Cell size", picturesOf(asset)[0].region.size.join(" × ")],
      ];
    case "font":
      return [
        ["Line", `${decimal(asset.lineHeight)} px`],
        ["Glyphs", decimal(asset.glyphs.length)],
      ];
  }
}

/**
 * @param {Picture} picture
 * @returns {Fact[]}
 */
function pictureFacts(picture) {
  const { region } = picture;
  const density = region.density === 1 ? "" : ` at density ${decimal(region.density)}`;
  return [
    ["Size", region.size.join(" × ") + density],
    ["Trimmed", `${trimmedSize(region).join(" × ")} at ${region.offset.join(", ")}`],
    ["Pivot", region.pivot.map(decimal).join(", ")],
    ["Lies", whereabouts(region)],
    ["Aliases", links(aliasesOf(picture))],
  ];
}

/**
 * @param {Sprite} sprite
 * @returns {Fact[]}
 */
function spriteFacts(sprite) {
  const groups = [...atlas.animations, ...atlas.grids];
  return [
    ["Borders", namedSides(sprite.borders?.fixed ?? []).join("\n")],
    ["Padding", namedSides(sprite.borders?.padding ?? []).join("\n")],
    ["Slices", links(sliceKeysOf(sprite).map(({ slice }) => slice))],
    ["Part of", links(groups.filter((group) => picturesOf(group).includes(sprite)))],
    ...sprite.properties.map(([key, value]) => /** @type {Fact} */ ([key, JSON.stringify(value)])),
  ];
}

/**
 * @param {Glyph} glyph
 * @returns {Fact[]}
 */
function glyphFacts({ font, text, advance }) {
  return [
    ["Font", link(atlas.fonts[font])],
    ["Unicode", codePoints(text)],
    ["Advance", decimal(advance)],
  ];
}

/**
 * @param {Clip} clip
 * @returns {Fact[]}
 */
function clipFacts(clip) {
  const { frames, pingPong, repeat, next } = clip;
  const length = `${decimal(lengthOf(clip))} ms ${repeat === null ? "a loop" : "in all"}`;
  const slices = picturesOf(clip)
    .flatMap(sliceKeysOf)
    .map(({ slice }) => slice);
  return [
    ["Length", `${counted(frames.length, "frame")}, ${length}`],
    ["Direction", pingPong ? "ping-pong" : "in the order shown"],
    ["Repeat", repeats(clip)],
    ["Next", next === null ? "" : link(atlas.animations[next])],
    ["Slices", links([...new Set(slices)])],
  ];
}

/** @param {Clip} clip */
function repeats({ repeat, pingPong }) {
  if (repeat === null) {
    return "for ever";
  }
  return counted(repeat, "time") + (pingPong ? ", counting each way" : "");
}

/** @param {Asset[]} assets */
function links(assets) {
  const lines = assets.flatMap((asset) => ["\n", link(asset)]).slice(1);
  return assets.length > 0 ? styled("div", "scrolling", ...lines) : "";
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
