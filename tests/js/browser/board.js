// Usage: node board.js DIRECTORY WIDTH HEIGHT. Waits for the game in DIRECTORY to stop, saves
// DIRECTORY/board.png, and prints the version of WebGL, its number of samples and its subpixel bits.
import path from "node:path";
import { visit } from "./chromium.js";
import { serve } from "./serve.js";

const [directory, ...size] = process.argv.slice(2);

await serve([directory], {}, (address) =>
  visit(`${address}/index.html`, size.map(Number), async (page) => {
    const canvas = page.locator("canvas[data-stopped]");
    await canvas.waitFor();
    await page.screenshot({ path: path.join(directory, "board.png") });
    return canvas.evaluate((/** @type {HTMLCanvasElement} */ element) => {
      const context = element.getContext("webgl");
      const version = context?.getParameter(context.VERSION);
      const samples = context?.getParameter(context.SAMPLES);
      const bits = context?.getParameter(context.SUBPIXEL_BITS);
      return `${version}, ${samples} samples, subpixel bits: ${bits}`;
    });
  }),
);
