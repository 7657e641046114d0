// The search field and the sort order, which together decide what the list holds.
import { absence } from "report/characters.js";
import { byId, counted } from "report/dom.js";
import { assets, largestFirst, takesRoom } from "report/order.js";
import { search } from "report/search.js";
import { select, selected } from "report/selection.js";

/** @import { Asset } from "report/data.js" */
/** @import { List } from "report/list.js" */
/** @import { Viewer } from "report/viewer.js" */

const field = byId("search", HTMLInputElement);
const order = byId("order", HTMLSelectElement);

/**
 * @param {List} list
 * @param {Viewer} viewer
 */
export function connectFinder(list, viewer) {
  /** @param {Asset} [kept] What stays selected, in place of the best match. */
  const update = (kept) => {
    const found = field.value.trim() === "" ? undefined : search(field.value);
    const rows = sorted(found?.matches);
    show(list, rows);
    byId("absence", HTMLElement).textContent = absence(field.value);
    viewer.highlight(found?.matches);
    select(kept ?? found?.best ?? (found && rows[0]));
  };
  field.oninput = () => update();
  order.onchange = () => update(selected);
  show(list, sorted(undefined));
}

/** @param {string} query */
export function find(query) {
  field.value = query;
  field.dispatchEvent(new Event("input"));
}

/**
 * @param {List} list
 * @param {Asset[]} rows
 */
function show(list, rows) {
  byId("matches", HTMLElement).textContent = counted(rows.length, "asset");
  list.show(rows);
}

/** @param {Asset[] | undefined} matches */
function sorted(matches) {
  if (order.value === "area") {
    return largestFirst(matches ?? assets.filter(takesRoom));
  }
  return matches ?? assets;
}
