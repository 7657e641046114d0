// Which asset is meant. Every part of the report changes it here, and hears of it here.
import { copy } from "report/clipboard.js";
import { element } from "report/dom.js";

/** @import { Asset } from "report/data.js" */

/** @type {Asset | undefined} */
export let selected;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onSelect(listener) {
  listeners.push(listener);
}

/** @param {Asset | undefined} asset */
export function select(asset) {
  selected = asset;
  listeners.forEach((listener) => listener());
}

/**
 * Selects an asset and copies its constant, as a click does.
 * @param {Asset} asset
 */
export function choose(asset) {
  select(asset);
  copy(asset.constant);
}

/**
 * A name that selects its asset.
 * @param {Asset} asset
 */
export function link(asset, text = asset.name) {
  const button = element("button", text);
  button.className = "link";
  button.onclick = () => select(asset);
  return button;
}
