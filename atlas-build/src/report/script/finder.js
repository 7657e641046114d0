// The search field and the sort order, which together decide what the list holds.
import { byId, counted } from "report/dom.js";
import { areaOf } from "report/places.js";
import { assets, search } from "report/search.js";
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
    const matches = field.value.trim() === "" ? undefined : search(field.value);
    const rows = sorted(matches);
    show(list, rows);
    viewer.highlight(matches);
    select(kept ?? (matches && rows[0]));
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
    // Animations, grids and slices only borrow their sprites' pixels.
    const rows = matches ?? assets.filter(({ kind }) => kind === "sprite" || kind === "font");
    const measured = rows.map((asset) => ({ asset, area: areaOf([asset]) }));
    return measured.sort((first, second) => second.area - first.area).map(({ asset }) => asset);
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return matches ?? assets.toSorted((first, second) => compare(first.name, second.name));
}
