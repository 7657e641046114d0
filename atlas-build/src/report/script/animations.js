// A shelf of all animations, of which those in view play.
import { atlas, picturesOf } from "report/data.js";
import { byId, canvasOfSize, counted, element, prepare, styled } from "report/dom.js";
import { bounds, drawRegion, frame } from "report/paint.js";
import { choose } from "report/selection.js";
import { frameAt } from "report/timeline.js";

/** @import { Clip } from "report/data.js" */

const STAGE_SIZE = [96, 76];

class Stage {
  canvas = canvasOfSize(STAGE_SIZE);
  isInView = false;
  #shown = -1;
  #clip;
  #regions;

  /** @param {Clip} clip */
  constructor(clip) {
    this.#clip = clip;
    this.#regions = picturesOf(clip).map(({ region }) => region);
  }

  /** @param {number} time */
  show(time) {
    const index = frameAt(this.#clip, time);
    if (index !== this.#shown) {
      this.#shown = index;
      const context = prepare(this.canvas, STAGE_SIZE);
      frame(context, bounds(this.#regions), STAGE_SIZE, 4);
      drawRegion(context, this.#regions[index]);
    }
  }
}

export function playAnimations() {
  const stages = atlas.animations.map(addCard);
  requestAnimationFrame(function advance(time) {
    stages.filter((stage) => stage.isInView).forEach((stage) => stage.show(time));
    requestAnimationFrame(advance);
  });
}

/** @param {Clip} clip */
function addCard(clip) {
  const stage = new Stage(clip);
  const length = element("small", counted(clip.frames.length, "frame"));
  const card = styled("button", "animation", stage.canvas, element("span", clip.name), length);
  card.onclick = () => choose(clip);
  byId("animations", HTMLElement).append(card);
  new IntersectionObserver(
    (changes) => (stage.isInView = changes.at(-1)?.isIntersecting ?? false),
  ).observe(card);
  return stage;
}
