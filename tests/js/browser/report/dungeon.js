// Usage: node dungeon.js FILE. Uses the report of `dungeon` in `dungeon.rs`, whose assets are easily
// taken for each other, and prints what it showed.
import { copiedBy, copiedDuring, details, look, rows, tour } from "./page.js";

/** @import { Page } from "playwright-core" */

/**
 * Presses Enter, and returns what that copied.
 * @param {Page} page
 */
function enter(page) {
  return copiedDuring(page, () => page.keyboard.press("Enter"));
}

/** @param {Page} page */
async function bestMatch(page) {
  const copied = [];
  for (const order of ["match", "area"]) {
    await page.selectOption("#order", order);
    for (const query of ["MON_ORC", "mon_orc", "mon/orc", "orc", "atlas::MON_ORC"]) {
      await page.fill("#search", query);
      copied.push(await enter(page));
    }
  }
  return { copied, rows: await rows(page) };
}

/** @param {Page} page */
async function enterAfterClicks(page) {
  const copied = [];
  for (const target of ["#zoom-in", "#zoom-fit", "#show-boxes", "#pause", ".frame", "#sample"]) {
    await page.fill("#search", "swing");
    await page.locator(target).first().click();
    copied.push(await enter(page));
  }
  await page.click(".frame >> nth=1");
  await page.click("#position .link");
  const afterLink = await enter(page);
  const afterCards = [];
  for (const card of [".animation", ".font"]) {
    await page.fill("#search", "mon/orc");
    await copiedBy(page.locator(card).first());
    await page.keyboard.press("ArrowDown");
    afterCards.push(await enter(page));
  }
  return { copied, afterLink, afterCards };
}

/** @param {Page} page */
async function enterAfterTab(page) {
  await page.fill("#search", "mon/orc");
  await page.focus("#sample");
  await page.keyboard.press("Tab");
  const pressed = await enter(page);
  await page.keyboard.press("ArrowDown");
  return [pressed, await enter(page)];
}

/** @param {Page} page */
async function lengths(page) {
  const found = [];
  for (const query of ["swing", "idle", "nod", "blink", "spin"]) {
    await page.fill("#search", query);
    found.push([query, (await details(page)).facts.Length]);
  }
  return Object.fromEntries(found);
}

/** @param {Page} page */
async function labels(page) {
  const written = await page.evaluateHandle(() => {
    /** @type {Record<string, number[]>} */
    const places = {};
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      places[text] = [x, y];
      fillText.call(this, text, x, y);
    };
    return places;
  });
  await page.fill("#search", "knight_0");
  await page.fill("#search", "panel");
  return { places: await written.jsonValue(), ...(await details(page)) };
}

/** @param {Page} page */
async function folders(page) {
  const listed = [];
  for (const order of ["match", "area"]) {
    await page.selectOption("#order", order);
    for (const folder of ["(no folder)", "mon/"]) {
      await page.click(`#folder-usage .bar:has-text('${folder}')`);
      listed.push(await rows(page));
    }
  }
  return { listed, selected: (await details(page)).name };
}

/** @param {Page} page */
async function absence(page) {
  const notes = [];
  for (const query of ["中", "u+4e2d", "e\u0301", "A", "orc", "U+110000"]) {
    await page.fill("#search", query);
    notes.push(await page.textContent("#absence"));
  }
  return notes;
}

/** @param {Page} page */
async function zooms(page) {
  const viewer = page.locator("#viewer");
  /** @param {() => Promise<void>} step */
  const repeat = async (step) => {
    const shown = [];
    for (let count = 0; count < 9; count++) {
      await step();
      await look(viewer);
      shown.push(await page.textContent("#zoom-fit"));
    }
    return shown;
  };
  /** @param {number} deltaY */
  const scroll = (deltaY) => repeat(() => viewer.dispatchEvent("wheel", { deltaY }));
  return [
    await repeat(() => page.click("#zoom-out")),
    await scroll(-300),
    await scroll(230),
    await repeat(() => page.click("#zoom-in")),
  ];
}

await tour(process.argv[2], [
  bestMatch,
  enterAfterClicks,
  enterAfterTab,
  lengths,
  labels,
  folders,
  absence,
  zooms,
]);
