// Draws `scene.json` with the engine that the query names, and notes how that used WebGL.

/**
 * @typedef {object} Scene
 * @property {number[]} size
 * @property {number} background As 0xRRGGBB.
 * @property {number} pages
 * @property {string[]} fonts
 * @property {{ name: string, at: number[] }[]} sprites
 * @property {{ font: string, text: string, at: number[] }[]} labels
 * @property {{ name: string, at: number[] }[]} clips Animations, shown at their last frame, and
 *   placed by their bottom right corner.
 */

/** Counts at the context, so that the engine's own bookkeeping is not trusted. */
function watchWebGl() {
  const usage = { drawCalls: 0, uploadedImages: 0 };
  /** @type {Record<string, (...values: unknown[]) => void>} */
  const watchers = {
    drawArrays: () => usage.drawCalls++,
    drawElements: () => usage.drawCalls++,
    texImage2D: (...values) => (usage.uploadedImages += Number(isPage(values.at(-1)))),
  };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, watch] of Object.entries(watchers)) {
      const apply = (
        /** @type {Function} */ method,
        /** @type {unknown} */ context,
        /** @type {unknown[]} */ values,
      ) => {
        watch(...values);
        return Reflect.apply(method, context, values);
      };
      Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name), { apply }));
    }
  }
  return usage;
}

/**
 * Phaser also uploads a few placeholders of its own, from data URLs.
 * @param {unknown} source
 */
function isPage(source) {
  return (
    source instanceof ImageBitmap ||
    (source instanceof HTMLImageElement && !source.src.startsWith("data:"))
  );
}

const usage = watchWebGl();
const { draw } = await (location.search === "?phaser"
  ? import("./phaser.js")
  : import("./pixi.js"));
await draw(await (await fetch("scene.json")).json());
document.body.dataset.usage = JSON.stringify(usage);
