// The selected animation, to play, pause and step through.
import { thumbnail } from "report/card.js";
import { picturesOf } from "report/data.js";
import { decimal, element, styled } from "report/dom.js";
import { bounds } from "report/paint.js";
import { Preview } from "report/preview.js";
import { link } from "report/selection.js";
import { frameAt, startOf } from "report/timeline.js";

/** @import { Clip } from "report/data.js" */

export class Player {
  #clip;
  #pictures;
  #box;
  #frameButtons;
  #preview = new Preview();
  #pauseButton = control("pause", "Pause", () => this.#setPaused(!this.#isPaused));
  #position = Object.assign(element("span"), { id: "position" });
  #index = 0;
  #isPaused = false;
  #startTime = performance.now();

  /** @param {Clip} clip */
  constructor(clip) {
    this.#clip = clip;
    this.#pictures = picturesOf(clip);
    this.#box = bounds(this.#pictures.map(({ region }) => region));
    this.#frameButtons = clip.frames.map((_, index) => this.#frameButton(index));
    this.#show(0);
    requestAnimationFrame(() => this.#advance());
  }

  parts() {
    const back = control("step-back", "‹ Step", () => this.#step(-1));
    const forward = control("step-forward", "Step ›", () => this.#step(1));
    return [
      this.#preview.canvas,
      styled("div", "group", back, this.#pauseButton, forward),
      styled("div", "group scrolling", ...this.#frameButtons),
      this.#position,
    ];
  }

  /** @param {number} index */
  #frameButton(index) {
    const duration = element("small", `${decimal(this.#clip.frames[index].duration)} ms`);
    const button = styled("button", "frame", thumbnail(this.#pictures[index]), duration);
    button.title = this.#pictures[index].name;
    button.onclick = () => this.#stopAt(index);
    return button;
  }

  /** It ends when other details replace these. */
  #advance() {
    if (this.#preview.canvas.isConnected) {
      const index = frameAt(this.#clip, performance.now() - this.#startTime);
      if (!this.#isPaused && index !== this.#index) {
        this.#show(index);
      }
      requestAnimationFrame(() => this.#advance());
    }
  }

  /** @param {number} frames */
  #step(frames) {
    const count = this.#pictures.length;
    this.#stopAt((this.#index + frames + count) % count);
  }

  /** @param {number} index */
  #stopAt(index) {
    this.#setPaused(true);
    this.#show(index);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#startTime = performance.now() - startOf(this.#clip, this.#index);
    this.#pauseButton.textContent = isPaused ? "Play" : "Pause";
  }

  /** @param {number} index */
  #show(index) {
    const picture = this.#pictures[index];
    this.#frameButtons[this.#index].ariaPressed = "false";
    this.#frameButtons[index].ariaPressed = "true";
    this.#index = index;
    this.#preview.showPicture(picture, this.#box);
    this.#position.replaceChildren(`${index + 1} of ${this.#pictures.length}: `, link(picture));
  }
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} onclick
 */
function control(id, label, onclick) {
  return Object.assign(element("button", label), { id, onclick });
}
