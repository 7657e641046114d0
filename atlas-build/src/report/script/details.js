// The selected asset in full. Pointing changes nothing here, so the way to its buttons is free.
import { codePoints } from "report/characters.js";
import { copyButton } from "report/clipboard.js";
import { picturesOf } from "report/data.js";
import { byId, element, styled } from "report/dom.js";
import { factsOf } from "report/facts.js";
import { Player } from "report/player.js";
import { Preview, legend } from "report/preview.js";
import { link, onSelect, selected } from "report/selection.js";

/** @import { Asset, Font } from "report/data.js" */

export function connectDetails() {
  const section = byId("details", HTMLElement);
  const hint = [...section.children];
  onSelect(() => section.replaceChildren(...(selected ? details(selected) : hint)));
}

/** @param {Asset} asset */
function details(asset) {
  const terms = factsOf(asset).flatMap(([term, value]) => [
    element("dt", term),
    element("dd", value),
  ]);
  return [
    element("h3", asset.name),
    copyButton(asset.constant),
    ...figure(asset),
    element("dl", ...terms),
  ];
}

/** @param {Asset} asset */
function figure(asset) {
  switch (asset.kind) {
    case "animation":
      return [...new Player(asset).parts(), legend(asset)];
    case "font":
      return [characters(asset)];
    case "grid":
      return [new Preview().showGrid(asset)];
    default:
      return picturesOf(asset)
        .slice(0, 1)
        .flatMap((picture) => [new Preview().showPicture(picture), legend(picture)]);
  }
}

/** @param {Font} font */
function characters(font) {
  const table = styled("div", "group scrolling characters");
  for (const glyph of font.glyphs.filter(({ text }) => text !== "")) {
    table.append(Object.assign(link(glyph, glyph.text), { title: codePoints(glyph.text) }));
  }
  return table;
}
