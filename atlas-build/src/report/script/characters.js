// Characters as a search names them, and the fonts that lack one.
import { atlas } from "report/data.js";

/** @import { Glyph } from "report/data.js" */

/** Up to U+10FFFF. */
const CODE_POINT = /U\+((?:10|0?[\dA-F])?[\dA-F]{4})\b\s*/gi;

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
 * The characters that a query gives, as themselves or as code points.
 * @param {string} query
 */
export function charactersOf(query) {
  const text = query.trim().normalize();
  return text.replace(CODE_POINT, (_, digits) => String.fromCodePoint(parseInt(digits, 16)));
}

/**
 * @param {Glyph} glyph
 * @param {string} characters
 */
export function spells({ text }, characters) {
  return text === characters || text.normalize() === characters;
}

/**
 * Names the fonts that lack the character which a query gives. For other queries it is empty.
 * @param {string} query
 */
export function absence(query) {
  const character = charactersOf(query);
  if ([...character].length !== 1) {
    return "";
  }
  const names = atlas.fonts
    .filter(({ glyphs }) => !glyphs.some((glyph) => spells(glyph, character)))
    .map(({ name }) => name);
  return names.length > 0
    ? `‘${character}’ (${codePoints(character)}) is not baked in ${names.join(", ")}`
    : "";
}
