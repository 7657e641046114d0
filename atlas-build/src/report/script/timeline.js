// Which frame of an animation shows when. It loops for ever, whatever the animation's `repeat`.

/** @import { Clip } from "report/data.js" */

/**
 * The index of the frame that shows at a time.
 * @param {Clip} clip
 * @param {number} time
 */
export function frameAt(clip, time) {
  const order = cycle(clip);
  let remaining = time % order.reduce((sum, index) => sum + clip.frames[index].duration, 0);
  return order.find((index) => (remaining -= clip.frames[index].duration) < 0) ?? 0;
}

/**
 * When a frame first shows.
 * @param {Clip} clip
 * @param {number} index
 */
export function startOf({ frames }, index) {
  return frames.slice(0, index).reduce((sum, { duration }) => sum + duration, 0);
}

/** @param {Clip} clip */
function cycle({ frames, pingPong }) {
  const forward = [...frames.keys()];
  return pingPong ? [...forward, ...forward.slice(1, -1).reverse()] : forward;
}
