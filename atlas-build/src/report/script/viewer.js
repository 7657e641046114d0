// One page of the atlas, to zoom into and move about.
import { Camera } from "report/camera.js";
import { atlas } from "report/data.js";
import { byId, element, prepare } from "report/dom.js";
import { placesOf } from "report/places.js";
import { markSelected, pagePainter, placesByPage } from "report/scene.js";
import { onSelect, selected } from "report/selection.js";
import { Tiles } from "report/tiles.js";

/** @import { Asset } from "report/data.js" */
/** @import { Place } from "report/places.js" */

export class Viewer {
  canvas = byId("viewer", HTMLCanvasElement);
  #camera = new Camera(this.canvas);
  #checkboxes = ["boxes", "pivots", "aliases"].map((name) =>
    byId(`show-${name}`, HTMLInputElement),
  );
  #pageButtons = atlas.pages.map((_, index) => element("button", `Page ${index}`));
  #page = 0;
  /** @type {Place[] | undefined} */
  #matches;
  /** @type {Tiles | undefined} */
  #tiles;
  #redrawIsDue = false;

  constructor() {
    this.#connectControls();
    this.showPage(0);
    onSelect(() => this.#revealSelected());
    new ResizeObserver(() => this.#refit()).observe(this.canvas);
  }

  /** @param {Asset[] | undefined} matches All else is dimmed. */
  highlight(matches) {
    this.#matches = matches?.flatMap(placesOf);
    this.#repaint();
  }

  /** @param {number} page */
  showPage(page) {
    this.#camera.isFitted = true;
    this.#turnTo(page);
  }

  /**
   * @param {number} factor
   * @param {number[]} anchor The point that stays still.
   */
  zoomBy(factor, anchor) {
    this.#camera.zoomTo(this.#camera.zoom * factor, anchor);
    this.#redrawSoon();
  }

  /** @param {number[]} distance */
  moveBy(distance) {
    this.#camera.moveBy(distance);
    this.#redrawSoon();
  }

  /**
   * Of aliases, it is the one that is selected, or else the one that was searched for.
   * @param {number[]} point In the canvas.
   */
  pictureAt(point) {
    const [x, y] = this.#camera.toPage(point);
    /** @param {Place} place */
    const isHit = ({ page, rect: [left, top, width, height] }) =>
      page === this.#page && x >= left && y >= top && x < left + width && y < top + height;
    const candidates = [this.#selectedPlaces(), this.#matches, placesByPage.get(this.#page)];
    return candidates.flatMap((places) => places ?? []).find(isHit)?.picture;
  }

  #connectControls() {
    if (atlas.pages.length > 1) {
      byId("pages", HTMLElement).append(...this.#pageButtons);
    }
    this.#pageButtons.forEach((button, index) => (button.onclick = () => this.showPage(index)));
    byId("zoom-in", HTMLElement).onclick = () => this.#zoomOnSelected(this.#camera.nextZoomIn);
    byId("zoom-out", HTMLElement).onclick = () => this.#zoomOnSelected(this.#camera.nextZoomOut);
    byId("zoom-fit", HTMLElement).onclick = () => this.showPage(this.#page);
    this.#checkboxes.forEach((checkbox) => (checkbox.onchange = () => this.#repaint()));
  }

  /** @param {number} zoom */
  #zoomOnSelected(zoom) {
    this.#camera.zoomTo(zoom);
    const place = this.#selectedPlaces().find(({ page }) => page === this.#page);
    if (place) {
      this.#camera.centerOn(place.rect);
    }
    this.#redrawSoon();
  }

  #selectedPlaces() {
    return selected ? placesOf(selected) : [];
  }

  /** Nothing moves if some of the selection is in view already. */
  #revealSelected() {
    const places = this.#selectedPlaces();
    if (places.length > 0 && !places.some(({ page }) => page === this.#page)) {
      this.#turnTo(places[0].page);
    }
    const rects = places.filter(({ page }) => page === this.#page).map(({ rect }) => rect);
    if (rects.length > 0 && !rects.some((rect) => this.#camera.shows(rect))) {
      this.#camera.centerOn(rects[0]);
    }
    this.#redrawSoon();
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.#pageButtons.forEach((button, index) => (button.ariaPressed = String(index === page)));
    this.#refit();
    this.#repaint();
  }

  #refit() {
    if (this.#camera.isFitted) {
      this.#camera.fit(atlas.pages[this.#page].size);
    }
    this.#redrawSoon();
  }

  #repaint() {
    this.#tiles = undefined;
    this.#redrawSoon();
  }

  #redrawSoon() {
    if (!this.#redrawIsDue) {
      this.#redrawIsDue = true;
      requestAnimationFrame(() => this.#redraw());
    }
  }

  #redraw() {
    this.#redrawIsDue = false;
    const { zoom, size, corner } = this.#camera;
    byId("zoom-fit", HTMLElement).textContent = `${Math.round(zoom * 100)}%`;
    const [boxes, pivots, aliases] = this.#checkboxes.map(({ checked }) => checked);
    this.#tiles ??= new Tiles(pagePainter(this.#page, { boxes, pivots, aliases }, this.#matches));

    const context = prepare(this.canvas, size);
    const [left, top] = corner.map((length) => Math.round(length * devicePixelRatio));
    this.#tiles.draw(context, [left, top], zoom);
    if (selected) {
      context.setTransform(zoom * devicePixelRatio, 0, 0, zoom * devicePixelRatio, left, top);
      markSelected(context, this.#page, selected, 1 / zoom);
    }
  }
}
