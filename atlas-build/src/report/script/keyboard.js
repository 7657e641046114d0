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
  const rows = { ArrowUp: () => step(list, -1), ArrowDown: () => step(list, 1) };
  const frames = { ArrowLeft: () => press("step-back"), ArrowRight: () => press("step-forward") };
  const panning = {
    ArrowLeft: () => viewer.moveBy([PAN_DISTANCE, 0]),
    ArrowRight: () => viewer.moveBy([-PAN_DISTANCE, 0]),
    ArrowUp: () => viewer.moveBy([0, PAN_DISTANCE]),
    ArrowDown: () => viewer.moveBy([0, -PAN_DISTANCE]),
  };
  /** @type {Record<string, Keys | undefined>} */
  const keysByFocus = {
    search: rows,
    viewer: panning,
    sample: {},
    order: {},
  };
  document.onkeydown = (event) => {
    /** @type {Keys} */
    const keys = keysByFocus[document.activeElement?.id ?? ""] ?? { ...rows, ...frames };
    const action = event.key === "Enter" && !focusedButton() ? copySelected : keys[event.key];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey || event.isComposing)) {
      event.preventDefault();
      action();
    }
  };
  // Enter presses only a button that the keyboard reached. A key's click has no `detail`.
  document.onclick = ({ detail }) => {
    if (detail > 0) {
      focusedButton()?.blur();
    }
  };
}

function focusedButton() {
  return /** @type {HTMLElement | null} */ (document.querySelector("button:focus, summary:focus"));
}

function copySelected() {
  if (selected) {
    copy(selected.constant);
  }
}

/**
 * Leaves a button, so that Enter copies the new selection.
 * @param {List} list
 * @param {number} rows
 */
function step(list, rows) {
  focusedButton()?.blur();
  list.step(rows);
}

/** @param {string} id Of a button that exists only while an animation is selected. */
function press(id) {
  document.getElementById(id)?.click();
}
