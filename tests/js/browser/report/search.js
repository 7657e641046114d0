// Usage: node search.js FILE QUERY... Searches a report for each query, and prints what it showed.
import { copiedBy, details, openReport, pixels } from "./page.js";

/** @import { Page } from "playwright-core" */

const [file, ...queries] = process.argv.slice(2);

/**
 * @param {Page} page
 * @param {string} query
 */
async function search(page, query) {
  await page.fill("#search", query);
  const row = page.locator(".row").first();
  return {
    matches: await page.textContent("#matches"),
    copied: await copiedBy(row),
    thumbnail: await pixels(row.locator("canvas")),
    ...(await details(page)),
  };
}

await openReport(file, async (page) => {
  const searches = [];
  for (const query of queries) {
    searches.push(await search(page, query));
  }
  return { searches };
});
