// Which frame of an animation shows when, and how long it plays.

/** @import { Clip } from "report/data.js" */

/**
 * The index of the frame that shows at a time. It loops for ever, whatever the clip's `repeat`.
 * @param {Clip} clip
 * @param {number} time
 */
export function frameAt(clip, time) {
  const order = cycle(clip);
  let remaining = time % durationOf(clip, order);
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

/**
 * How long a game takes to play a clip to its end, or one loop of a clip that has none.
 * @param {Clip} clip
 */
export function lengthOf(clip) {
  const { frames, pingPong, repeat } = clip;
  const order = cycle(clip);
  // The passes of a ping-pong share the frame at which they turn.
  const shared = Number(pingPong && frames.length > 1);
  const steps = repeat === null ? order.length : repeat * (frames.length - shared) + shared;
  const [cycles, rest] = [Math.floor(steps / order.length), order.slice(0, steps % order.length)];
  return cycles * durationOf(clip, order) + durationOf(clip, rest);
}

/**
 * @param {Clip} clip
 * @param {number[]} indices
 */
function durationOf({ frames }, indices) {
  return indices.reduce((sum, index) => sum + frames[index].duration, 0);
}

/** @param {Clip} clip */
function cycle({ frames, pingPong }) {
  const forward = [...frames.keys()];
  return pingPong ? [...forward, ...forward.slice(1, -1).reverse()] : forward;
}
