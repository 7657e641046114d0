// What the arrow keys and Enter do, by where the focus is.
import { copy } from "report/clipboard.js";
import { selected } from "report/selection.js";

/** @import { List } from "report/list.js" */
/** @import { Viewer } from "report/viewer.js" */

/** @typedef {Record<string, (() => void) | undefined>} Keys */

const PAN_DISTANCE = 60;

/**
 * @param {List} list
 * @param {Viewer} viewer
 */
export function connectKeyboard(list, viewer) {
  const rows = { ArrowUp: () => list.step(-1), ArrowDown: () => list.step(1) };
  const frames = { ArrowLeft: () => press("step-back"), ArrowRight: () => press("step-forward") };
  const copying = { Enter: () => selected && copy(selected.constant) };
  const panning = {
    ArrowLeft: () => viewer.moveBy([PAN_DISTANCE, 0]),
    ArrowRight: () => viewer.moveBy([-PAN_DISTANCE, 0]),
    ArrowUp: () => viewer.moveBy([0, PAN_DISTANCE]),
    ArrowDown: () => viewer.moveBy([0, -PAN_DISTANCE]),
  };
  /** @type {Record<string, Keys | undefined>} */
  const keysByFocus = {
    search: { ...rows, ...copying },
    list: { ...rows, ...frames, ...copying },
    viewer: { ...panning, ...copying },
    sample: {},
    order: {},
  };
  document.onkeydown = (event) => {
    /** @type {Keys} */
    const keys = keysByFocus[document.activeElement?.id ?? ""] ?? { ...rows, ...frames };
    const action = keys[event.key];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey || event.isComposing)) {
      event.preventDefault();
      action();
    }
  };
}

/** @param {string} id Of a button that exists only while an animation is selected. */
function press(id) {
  document.getElementById(id)?.click();
}
