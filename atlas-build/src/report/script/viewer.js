// One page of the atlas, to zoom into, move about and point at.
import { atlas, hasAliases, pageImages, pictures, rectsOf } from "report/data.js";
import { byId, element, prepare } from "report/dom.js";
import { COLORS, markPivot, outline, toPage } from "report/paint.js";

/** @import { Picture } from "report/data.js" */

const MARGIN = 20;
const [LEAST_ZOOM, MOST_ZOOM] = [1 / 32, 64];
const ZOOM_STEP = 1.5;
const ZOOM_PER_SCROLLED_PIXEL = 1.002;
/** A press that moves less than this is a click. */
const DRAG_DISTANCE = 4;

export class Viewer {
  #canvas = byId("viewer", HTMLCanvasElement);
  #marks = {
    boxes: byId("show-boxes", HTMLInputElement),
    pivots: byId("show-pivots", HTMLInputElement),
    aliases: byId("show-aliases", HTMLInputElement),
  };
  #pageButtons = atlas.pages.map((_, index) => element("button", `Page ${index}`));
  #page = 0;
  #zoom = 1;
  /** Where the page's top-left corner lies in the canvas. */
  #corner = { x: 0, y: 0 };
  /** @type {Picture | undefined} */
  #focused;
  /** @type {Picture[] | undefined} */
  #matches;
  #redrawIsDue = false;

  /** @param {{ point(picture?: Picture): void, choose(picture: Picture): void }} listener */
  constructor(listener) {
    this.#connectControls();
    this.#connectPointer(listener);
    new ResizeObserver(() => this.#showPage(this.#page)).observe(this.#canvas);
  }

  /** @param {Picture | undefined} picture */
  focus(picture) {
    this.#focused = picture;
    this.#redrawSoon();
  }

  /** @param {Picture[] | undefined} matches All else is dimmed. */
  highlight(matches) {
    this.#matches = matches;
    this.#redrawSoon();
  }

  /**
   * Brings a picture into view, unless it is there already.
   * @param {Picture} picture
   */
  reveal({ region }) {
    if (region.page !== this.#page) {
      this.#showPage(region.page);
    }
    const [rect] = rectsOf(region);
    const x = this.#corner.x + (rect[0] + rect[2] / 2) * this.#zoom;
    const y = this.#corner.y + (rect[1] + rect[3] / 2) * this.#zoom;
    const { clientWidth, clientHeight } = this.#canvas;
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) {
      this.#moveBy(clientWidth / 2 - x, clientHeight / 2 - y);
    }
  }

  #connectControls() {
    if (atlas.pages.length > 1) {
      byId("pages", HTMLElement).append(...this.#pageButtons);
    }
    this.#pageButtons.forEach((button, index) => (button.onclick = () => this.#showPage(index)));
    byId("zoom-in", HTMLElement).onclick = () => this.#zoomBy(ZOOM_STEP);
    byId("zoom-out", HTMLElement).onclick = () => this.#zoomBy(1 / ZOOM_STEP);
    byId("zoom-fit", HTMLElement).onclick = () => this.#showPage(this.#page);
    for (const checkbox of Object.values(this.#marks)) {
      checkbox.onchange = () => this.#redrawSoon();
    }
  }

  /** @param {ConstructorParameters<typeof Viewer>[0]} listener */
  #connectPointer(listener) {
    const canvas = this.#canvas;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) {
        dragged += Math.hypot(event.movementX, event.movementY);
        this.#moveBy(event.movementX, event.movementY);
      } else {
        listener.point(this.#pictureAt(event));
      }
    };
    canvas.onpointerleave = () => listener.point(undefined);
    canvas.onclick = (event) => {
      const picture = this.#pictureAt(event);
      if (picture && dragged < DRAG_DISTANCE) {
        listener.choose(picture);
      }
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoomBy(ZOOM_PER_SCROLLED_PIXEL ** -event.deltaY, event.offsetX, event.offsetY);
    };
  }

  /** @param {number} page */
  #showPage(page) {
    const [width, height] = atlas.pages[page].size;
    const { clientWidth, clientHeight } = this.#canvas;
    const fit = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    this.#page = page;
    this.#zoom = limitZoom(fit);
    this.#corner = {
      x: (clientWidth - width * this.#zoom) / 2,
      y: (clientHeight - height * this.#zoom) / 2,
    };
    this.#pageButtons.forEach((button, index) => (button.ariaPressed = String(index === page)));
    this.#redrawSoon();
  }

  /**
   * Zooms about a point of the canvas.
   * @param {number} factor
   */
  #zoomBy(factor, x = this.#canvas.clientWidth / 2, y = this.#canvas.clientHeight / 2) {
    const zoom = limitZoom(this.#zoom * factor);
    const growth = zoom / this.#zoom - 1;
    this.#zoom = zoom;
    this.#moveBy((this.#corner.x - x) * growth, (this.#corner.y - y) * growth);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #moveBy(right, down) {
    this.#corner = { x: this.#corner.x + right, y: this.#corner.y + down };
    this.#redrawSoon();
  }

  /** @param {MouseEvent} event */
  #pictureAt({ offsetX, offsetY }) {
    const [x, y] = [
      (offsetX - this.#corner.x) / this.#zoom,
      (offsetY - this.#corner.y) / this.#zoom,
    ];
    return this.#onPage(pictures).find(({ region }) =>
      rectsOf(region).some(
        ([left, top, width, height]) =>
          x >= left && y >= top && x < left + width && y < top + height,
      ),
    );
  }

  /** @param {Picture[]} candidates */
  #onPage(candidates) {
    return candidates.filter(({ region }) => region.page === this.#page);
  }

  #redrawSoon() {
    if (!this.#redrawIsDue) {
      this.#redrawIsDue = true;
      requestAnimationFrame(() => this.#redraw());
    }
  }

  #redraw() {
    this.#redrawIsDue = false;
    byId("zoom-fit", HTMLElement).textContent = `${Math.round(this.#zoom * 100)}%`;
    const context = prepare(this.#canvas, [this.#canvas.clientWidth, this.#canvas.clientHeight]);
    context.translate(this.#corner.x, this.#corner.y);
    context.scale(this.#zoom, this.#zoom);
    context.imageSmoothingEnabled = this.#zoom < 2;
    this.#drawPage(context);
    for (const picture of this.#onPage(pictures)) {
      this.#drawMarks(context, picture);
    }
    if (this.#focused?.region.page === this.#page) {
      for (const rect of rectsOf(this.#focused.region)) {
        outline(context, rect, COLORS.focus, 2 / this.#zoom);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawPage(context) {
    const image = pageImages[this.#page];
    context.fillStyle = "#323847";
    context.fillRect(0, 0, image.width, image.height);
    context.globalAlpha = this.#matches ? 0.15 : 1;
    context.drawImage(image, 0, 0);
    context.globalAlpha = 1;
    for (const { region } of this.#onPage(this.#matches ?? [])) {
      for (const [x, y, width, height] of rectsOf(region)) {
        context.drawImage(image, x, y, width, height, x, y, width, height);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Picture} picture
   */
  #drawMarks(context, picture) {
    const [{ region }, pixel] = [picture, 1 / this.#zoom];
    for (const rect of rectsOf(region)) {
      if (this.#marks.boxes.checked) {
        outline(context, rect, COLORS.trim, pixel / 2);
      }
      if (this.#marks.aliases.checked && hasAliases(picture)) {
        outline(context, rect, COLORS.alias, 2 * pixel);
      }
    }
    // The pivot of a cut sprite is nowhere in the page.
    if (this.#marks.pivots.checked && region.pieces.length === 0) {
      markPivot(
        context,
        new DOMPoint(...region.pivot).matrixTransform(toPage(region, region.offset)),
        pixel * 0.6,
      );
    }
  }
}

/** @param {number} zoom */
function limitZoom(zoom) {
  return Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM);
}
