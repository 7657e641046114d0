// What the pointer does in the viewer: it names, chooses, drags and zooms.
import { cardParts } from "report/card.js";
import { byId } from "report/dom.js";
import { choose, select } from "report/selection.js";

/** @import { Picture } from "report/data.js" */
/** @import { Viewer } from "report/viewer.js" */

const ZOOM_PER_SCROLLED_PIXEL = 1.002;
/** A press that moves less than this is a click. */
const DRAG_DISTANCE = 4;

/** @param {Viewer} viewer */
export function connectPointer(viewer) {
  const { canvas } = viewer;
  let [dragged, last] = [0, [0, 0]];
  canvas.onpointerdown = (event) => {
    [dragged, last] = [0, pointOf(event)];
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const point = pointOf(event);
    if (canvas.hasPointerCapture(event.pointerId)) {
      const distance = point.map((value, axis) => value - last[axis]);
      [dragged, last] = [dragged + Math.hypot(...distance), point];
      viewer.moveBy(distance);
    } else {
      showLabel(viewer.pictureAt(point));
    }
  };
  canvas.onpointerleave = () => showLabel(undefined);
  canvas.onclick = (event) => {
    if (dragged < DRAG_DISTANCE) {
      chooseOrClear(viewer.pictureAt(pointOf(event)));
    }
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    viewer.zoomBy(ZOOM_PER_SCROLLED_PIXEL ** -event.deltaY, pointOf(event));
  };
}

/** @param {Picture | undefined} picture */
function chooseOrClear(picture) {
  if (picture) {
    choose(picture);
  } else {
    select(undefined);
  }
}

/** @param {Picture | undefined} picture */
function showLabel(picture) {
  byId("label", HTMLElement).replaceChildren(...(picture ? cardParts(picture) : []));
}

/** @param {MouseEvent} event */
function pointOf({ offsetX, offsetY }) {
  return [offsetX, offsetY];
}
