// Usage: node tour.js FILE. Uses every part of the report of `studio` in `report.rs`, in one visit,
// and prints what each showed.
import { copiedBy, details, guides, look, rows, tour } from "./page.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page */
async function controls(page) {
  const viewer = page.locator("#viewer");
  const effective = [];
  for (const id of [
    "show-boxes",
    "show-pivots",
    "show-aliases",
    "zoom-in",
    "zoom-fit",
    "zoom-out",
  ]) {
    const before = await look(viewer);
    await page.click(`#${id}`);
    if ((await look(viewer)) !== before) {
      effective.push(id);
    }
  }
  return effective;
}

/** @param {Page} page */
async function animation(page) {
  const copied = await copiedBy(page.locator(".animation", { hasText: "hero/jump" }));
  const { facts } = await details(page);
  const durations = await page.locator(".frame").allTextContents();
  // It plays, until it is paused.
  await page.waitForSelector("#position:has-text('2 of 3')");
  await page.click("#pause");
  const paused = await page.textContent("#position");
  await page.waitForTimeout(400);
  const staysPaused = paused === (await page.textContent("#position"));

  await page.locator(".frame").first().click();
  const steps = [];
  for (const step of [
    () => page.click("#step-forward"),
    () => page.keyboard.press("ArrowRight"),
    () => page.click("#step-back"),
  ]) {
    await step();
    steps.push([await page.textContent("#position"), await guides(page.locator("#preview"))]);
  }
  await page.click("dd .link:text-is('hero/rest')");
  return { copied, facts, durations, staysPaused, steps, next: await details(page) };
}

/** @param {Page} page */
async function search(page) {
  const found = [];
  for (const query of ["é", "e\u0301", "€", "u+20ac", "body", "jump", "tiles", "hit", "rest"]) {
    await page.fill("#search", query);
    found.push([query, await copiedBy(page.locator(".row").first())]);
  }
  return { first: Object.fromEntries(found), ranked: await rows(page) };
}

/** @param {Page} page */
async function font(page) {
  const copied = await copiedBy(page.locator(".font"));
  const characters = await page.locator(".characters button").allTextContents();
  const canvas = page.locator(".font canvas");
  const widths = [];
  for (const text of ["é", "éé", "AV", "VV", "é中"]) {
    await page.fill("#sample", text);
    widths.push(Number(await canvas.getAttribute("width")));
  }
  const missing = await page.textContent(".font .missing");
  const typed = await look(canvas);
  await page.fill("#sample", "e");
  return { copied, characters, widths, missing, differs: typed !== (await look(canvas)) };
}

/** @param {Page} page */
async function room(page) {
  await page.selectOption("#order", "area");
  const largest = await rows(page);
  await page.locator(".row").nth(2).click();
  await page.selectOption("#order", "match");
  const { name: stillSelected } = await details(page);
  /** @param {string} id */
  const bars = (id) =>
    page
      .locator(`#${id} .bar`)
      .evaluateAll((bars) => bars.map((bar) => [...bar.children].map((part) => part.textContent)));
  const [pages, folders] = [await bars("page-usage"), await bars("folder-usage")];
  await page.click("#folder-usage .bar:has-text('ui/')");
  return { largest, stillSelected, pages, folders, inFolder: await rows(page) };
}

/** @param {Page} page */
async function alias(page) {
  const copied = [];
  for (const query of ["twin", "backdrop"]) {
    await page.fill("#search", query);
    await page.click("#zoom-in");
    copied.push(await copiedBy(page.locator("#viewer")));
  }
  return copied;
}

/** @param {Page} page */
async function noMatch(page) {
  await page.fill("#search", "twin");
  await page.fill("#search", "twine");
  return { ...(await details(page)), guides: await guides(page.locator("#viewer")) };
}

/** @param {Page} page */
async function ligature(page) {
  await page.fill("#search", "fi");
  await page.click("#zoom-in");
  await page.fill("#search", "");
  await page.hover("#viewer");
  const label = await page.textContent("#label > .tail");
  await page.click("#viewer");
  return { label, ...(await details(page)) };
}

/** @param {Page} page */
async function selection(page) {
  await page.fill("#search", "hero");
  await page.click(".row:has-text('hero_1')");
  const passed = [];
  for (const target of [".row >> nth=0", "#viewer", "#copy"]) {
    await page.hover(target);
    passed.push((await details(page)).name);
  }
  const marked = page.locator(".row[aria-selected=true]");
  const backgrounds = await page
    .locator(".row")
    .evaluateAll((rows) => rows.map((row) => getComputedStyle(row).backgroundColor));
  return {
    passed,
    marked: await marked.locator("> .tail").allTextContents(),
    backgrounds: new Set(backgrounds).size,
    copied: await copiedBy(page.locator("#copy")),
  };
}

/** @param {Page} page */
async function lines(page) {
  const drawn = [];
  for (const query of ["backdrop", "ui/button", "tiles", "ui/frame"]) {
    await page.fill("#search", query);
    drawn.push([await guides(page.locator("#preview")), await guides(page.locator("#viewer"))]);
  }
  return drawn;
}

/** @param {Page} page */
async function longName(page) {
  await page.fill("#search", "northwest");
  return page.locator(".row .tail").evaluateAll((lines) =>
    lines.map((line) => {
      const [box, text] = [line, line.children[0]].map((part) => part.getBoundingClientRect());
      return { start: text.left >= box.left, end: text.right <= box.right + 1 };
    }),
  );
}

/** @param {Page} page */
async function zoom(page) {
  await page.fill("#search", "hero_2");
  for (let step = 0; step < 6; step++) {
    await page.click("#zoom-in");
  }
  const viewer = page.locator("#viewer");
  const middle = async () => {
    await look(viewer);
    await viewer.hover();
    return [await page.textContent("#label > .tail"), await page.textContent("#zoom-fit")];
  };
  const zoomed = await middle();
  await page.setViewportSize({ width: 1100, height: 700 });
  return { zoomed, resized: await middle() };
}

/** @param {Page} page */
async function keys(page) {
  await page.fill("#search", "hero_");
  const names = [];
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) {
    await page.keyboard.press(key);
    names.push((await details(page)).name);
  }
  await page.keyboard.press("Enter");
  await page.waitForSelector("#notice:has-text('HERO_1')");
  const viewer = page.locator("#viewer");
  await viewer.focus();
  const before = await look(viewer);
  await page.keyboard.press("ArrowLeft");
  const pans = before !== (await look(viewer));
  await page.keyboard.press("ArrowRight");
  return { names, pans, returns: before === (await look(viewer)) };
}

const STOPS = [
  controls,
  animation,
  search,
  font,
  room,
  alias,
  noMatch,
  ligature,
  selection,
  lines,
  longName,
  keys,
  zoom,
];

await tour(process.argv[2], STOPS);
