// Opens a report in Chromium, and reads what it shows.
import { pathToFileURL } from "node:url";
import { visit } from "../chromium.js";

/** @import { Locator, Page } from "playwright-core" */

/**
 * Prints what `inspect` returns.
 * @param {string} file
 * @param {(page: Page) => Promise<unknown>} inspect
 */
export function openReport(file, inspect) {
  /** @param {Page} page */
  const whenReady = async (page) => {
    await page.waitForSelector("#summary:not(:empty)");
    return inspect(page);
  };
  // The report needs no WebGL, and an emulated GPU only slows its canvases.
  return visit(pathToFileURL(file).href, [1280, 800], whenReady, ["--disable-gpu"]);
}

/**
 * Prints what each of the stops returns, under its name.
 * @param {string} file
 * @param {((page: Page) => Promise<unknown>)[]} stops
 */
export function tour(file, stops) {
  return openReport(file, async (page) => {
    const seen = [];
    for (const stop of stops) {
      await page.fill("#search", "");
      await page.selectOption("#order", "match");
      await page.click("#zoom-fit");
      seen.push([stop.name, await stop(page)]);
    }
    return Object.fromEntries(seen);
  });
}

/**
 * The RGBA bytes of a canvas.
 * @param {Locator} locator
 */
export function pixels(locator) {
  return locator.evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    return [
      ...(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? []),
    ];
  });
}

/**
 * What a canvas shows once the page has had time to draw.
 * @param {Locator} locator
 */
export function look(locator) {
  return locator.evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return canvas.toDataURL();
  });
}

/**
 * Clicks, and returns what that copied.
 * @param {Locator} locator
 */
export function copiedBy(locator) {
  return copiedDuring(locator.page(), () => locator.click());
}

/**
 * @param {Page} page
 * @param {() => Promise<void>} action
 */
export async function copiedDuring(page, action) {
  await page.locator("#notice").evaluate((notice) => notice.replaceChildren());
  await action();
  await page.waitForSelector("#notice:not(:empty)");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** @param {Page} page */
export async function details(page) {
  const [terms, values] = await Promise.all(
    ["dt", "dd"].map((tag) => page.locator(tag).allTextContents()),
  );
  const facts = Object.fromEntries(terms.map((term, index) => [term, values[index]]));
  return { name: (await page.locator("#details h3").allTextContents()).join(), facts };
}

/**
 * The names in the list.
 * @param {Page} page
 */
export function rows(page) {
  return page.locator(".row > .tail").allTextContents();
}

/**
 * Which of the colours of guides a canvas holds.
 * @param {Locator} locator
 */
export function guides(locator) {
  return locator.evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const { COLORS } = await import("report/paint.js");
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const colors = new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0)));
    /** @param {string} color */
    const isDrawn = (color) =>
      colors.has(parseInt(`ff${color.match(/\w\w/g)?.reverse().join("")}`, 16));
    const kinds = /** @type {const} */ ([
      "borders",
      "padding",
      "grid",
      "pieces",
      "slices",
      "focus",
    ]);
    return kinds.filter((kind) => isDrawn(COLORS[kind]));
  });
}
