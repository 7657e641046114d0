// Sets a line in a font's baked glyphs, with its ligatures and kerning. It does no shaping.

/** @import { Font, Region } from "report/data.js" */

const PANGRAMS = [
  "Sphinx of black quartz, judge my vow",
  "SPHINX OF BLACK QUARTZ JUDGE MY VOW",
  "sphinx of black quartz judge my vow",
];
/** How many of its own characters a font shows if it can spell no pangram. */
const OWN_CHARACTERS = 32;
/** Of the line height, in a font that has no space. */
const SPACE_WIDTH = 1 / 4;

export class Typesetter {
  #font;
  #ids;
  #kerning;
  #longestText;

  /** @param {Font} font */
  constructor(font) {
    this.#font = font;
    this.#ids = new Map(font.glyphs.map(({ text }, id) => [text, id]));
    this.#kerning = new Map(font.kerning.map(({ pair, amount }) => [`${pair}`, amount]));
    this.#longestText = font.glyphs.reduce((most, { text }) => Math.max(most, text.length), 1);
  }

  /** A line that shows what the font looks like. */
  specimen() {
    const own = this.#font.glyphs
      .map(({ text }) => text)
      .filter((text) => /^[^\s\p{C}]$/u.test(text));
    const pangram = PANGRAMS.find((text) => this.set(text).missing.length === 0);
    return pangram ?? own.slice(0, OWN_CHARACTERS).join("");
  }

  /**
   * The regions in drawing order, all pivoted on the line's start, and the characters left out.
   * @param {string} text
   */
  set(text) {
    const { glyphs, fallback, hasBacking, lineHeight } = this.#font;
    const [fills, backings] = /** @type {Region[][]} */ ([[], []]);
    const missing = new Set();
    let [pen, previous] = [0, -1];
    for (const unit of this.#units(text)) {
      const isSpace = /\s/.test(unit);
      if (!this.#ids.has(unit) && !isSpace) {
        missing.add(unit);
      }
      const id = this.#ids.get(unit) ?? (isSpace ? null : fallback);
      if (id === null) {
        pen += isSpace ? Math.round(lineHeight * SPACE_WIDTH) : 0;
        previous = -1;
        continue;
      }
      pen += this.#kerning.get(`${previous},${id}`) ?? 0;
      fills.push(placed(glyphs[id].region, pen));
      if (hasBacking) {
        backings.push(placed(glyphs[id].layers[0], pen));
      }
      pen += glyphs[id].advance;
      previous = id;
    }
    return { regions: [...backings, ...fills], missing: [...missing] };
  }

  /**
   * Splits text into ligatures, the longest first, and single characters.
   * @param {string} text
   */
  *#units(text) {
    const characters = [...text];
    while (characters.length > 0) {
      let length = this.#longestText;
      while (length > 1 && !this.#ids.has(characters.slice(0, length).join(""))) {
        length--;
      }
      yield characters.splice(0, length).join("");
    }
  }
}

/**
 * @param {Region} region
 * @param {number} pen
 */
function placed(region, pen) {
  return { ...region, pivot: [Math.round(region.pivot[0] - pen), Math.round(region.pivot[1])] };
}
