// Usage: node engine.js phaser|pixi DIRECTORY. Draws DIRECTORY/scene.json with the export beside
// it, saves DIRECTORY/picture.png, and prints how the engine used WebGL.
import fs from "node:fs/promises";
import path from "node:path";
import { visit } from "./chromium.js";
import { serve } from "./serve.js";

const [engine, directory] = process.argv.slice(2);
const ENGINES = {
  "/phaser.esm.js": path.join(import.meta.dirname, "../node_modules/phaser/dist/phaser.esm.js"),
  "/pixi.min.js": path.join(import.meta.dirname, "../node_modules/pixi.js/dist/pixi.min.mjs"),
};

const { size } = JSON.parse(await fs.readFile(path.join(directory, "scene.json"), "utf8"));
await serve([path.join(import.meta.dirname, "pages"), directory], ENGINES, (address) =>
  visit(`${address}/index.html?${engine}`, size, async (page) => {
    const usage = await page.locator("body[data-usage]").getAttribute("data-usage");
    await page.screenshot({ path: path.join(directory, "picture.png") });
    return JSON.parse(usage ?? "");
  }),
);
