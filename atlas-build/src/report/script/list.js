// The list of assets. Only the rows in view exist, so thousands cost nothing.
import { cardParts } from "report/card.js";
import { byId, styled } from "report/dom.js";
import { choose, onSelect, select, selected } from "report/selection.js";

/** @import { Asset } from "report/data.js" */

const ROW_HEIGHT = 46;
/** Beyond each edge, so that scrolling shows no gap. */
const SPARE_ROWS = 2;

export class List {
  #scroller = byId("list", HTMLElement);
  #container = byId("rows", HTMLElement);
  /** @type {Asset[]} */
  #assets = [];
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();

  constructor() {
    this.#scroller.onscroll = () => this.#updateRows();
    new ResizeObserver(() => this.#updateRows()).observe(this.#scroller);
    onSelect(() => this.#revealSelected());
  }

  /** @param {Asset[]} assets */
  show(assets) {
    this.#assets = assets;
    this.#rows.clear();
    this.#container.replaceChildren();
    this.#container.style.height = `${assets.length * ROW_HEIGHT}px`;
    this.#scroller.scrollTop = 0;
    this.#updateRows();
  }

  /** @param {number} rows How far down to move the selection. */
  step(rows) {
    const index = Math.min(Math.max(this.#selectedIndex() + rows, 0), this.#assets.length - 1);
    select(this.#assets[index]);
  }

  #selectedIndex() {
    return selected ? this.#assets.indexOf(selected) : -1;
  }

  #revealSelected() {
    const top = this.#selectedIndex() * ROW_HEIGHT;
    if (top >= 0) {
      const { scrollTop, clientHeight } = this.#scroller;
      const least = top + ROW_HEIGHT - clientHeight;
      this.#scroller.scrollTop = Math.min(Math.max(scrollTop, least), top);
    }
    this.#updateRows();
  }

  #updateRows() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const end = Math.min(
      Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS,
      this.#assets.length,
    );
    for (const [index, row] of this.#rows) {
      if (index < first || index >= end) {
        row.remove();
        this.#rows.delete(index);
      }
    }
    for (let index = end - 1; index >= first; index--) {
      if (!this.#rows.has(index)) {
        const row = this.#createRow(index);
        this.#container.insertBefore(row, this.#rows.get(index + 1) ?? null);
        this.#rows.set(index, row);
      }
    }
    this.#rows.forEach(
      (row, index) => (row.ariaSelected = String(this.#assets[index] === selected)),
    );
  }

  /** @param {number} index */
  #createRow(index) {
    const asset = this.#assets[index];
    const row = styled("div", "row card", ...cardParts(asset));
    row.role = "option";
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    row.onclick = () => choose(asset);
    return row;
  }
}
