// Usage: node drag.js FILE. Drags a report's page with all overlays on. Prints how many rectangles
// it took to draw them, how many more the drag took, and how many rows exist.
import { look, openReport } from "./page.js";

/** @import { Page } from "playwright-core" */

const MOVES = 20;

/** @param {Page} page */
function countRectangles(page) {
  return page.evaluateHandle(() => {
    const counter = { count: 0 };
    const { prototype } = CanvasRenderingContext2D;
    for (const method of /** @type {const} */ (["strokeRect", "fillRect"])) {
      const draw = prototype[method];
      prototype[method] = function (...rect) {
        counter.count++;
        draw.apply(this, rect);
      };
    }
    return counter;
  });
}

await openReport(process.argv[2], async (page) => {
  const viewer = page.locator("#viewer");
  await page.check("#show-aliases");
  await page.check("#show-boxes");
  await look(viewer);
  const counter = await countRectangles(page);
  await page.check("#show-pivots");
  const before = await look(viewer);
  const toDraw = await counter.evaluate(({ count }) => count);

  await page.mouse.move(600, 400);
  await page.mouse.down();
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(600 + 5 * move, 400 + 3 * move);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.mouse.up();
  return {
    moved: (await look(viewer)) !== before,
    toDraw,
    toDrag: (await counter.evaluate(({ count }) => count)) - toDraw,
    rows: await page.locator(".row").count(),
  };
});
