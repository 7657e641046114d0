// Usage: node firefox.js FILE. Takes the main path through the report of `studio` in `report.rs`,
// in a stock Firefox, which Playwright cannot drive. Prints what it showed.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findOnPath } from "../chromium.js";

/** @import { Page } from "puppeteer-core" */

/**
 * @param {Page} page
 * @param {string} selector
 */
function text(page, selector) {
  return page.$eval(selector, (element) => element.textContent);
}

/**
 * @param {Page} page
 * @param {"a" | "v"} key
 */
async function pressWithControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/**
 * @param {Page} page
 * @param {string} query
 */
async function search(page, query) {
  await page.focus("#search");
  await pressWithControl(page, "a");
  await page.keyboard.type(query);
}

/**
 * Firefox lets no page read the clipboard unasked, so this pastes it.
 * @param {Page} page
 */
async function paste(page) {
  await page.waitForSelector("#notice:not(:empty)");
  await page.focus("#sample");
  await pressWithControl(page, "v");
  return page.$eval("input#sample", (field) => field.value);
}

/** @param {Page} page */
async function mainPath(page) {
  await page.waitForSelector("#summary:not(:empty)");
  await search(page, "twin");
  await page.click("#zoom-in");
  await page.click("#viewer");
  const copied = await paste(page);
  const colors = await page.$eval("canvas#viewer", (canvas) => {
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0))).size;
  });
  await search(page, "€");
  const glyph = await text(page, "#details h3");
  await search(page, "jump");
  await page.click(".frame");
  await page.keyboard.press("ArrowRight");
  return { copied, colors, glyph, position: await text(page, "#position") };
}

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? findOnPath("firefox-esr"),
  defaultViewport: { width: 1280, height: 800 },
  timeout: 120_000,
});
try {
  const page = await browser.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(pathToFileURL(process.argv[2]).href);
  console.log(JSON.stringify({ ...(await mainPath(page)), errors }));
} finally {
  await browser.close();
}
