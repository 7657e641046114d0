// What takes the room: each page's size and fill, and each folder's total.
import { atlas } from "report/data.js";
import { byId, decimal, element, styled, tail } from "report/dom.js";
import { find } from "report/finder.js";
import { assets, takesRoom } from "report/order.js";
import { areaOf } from "report/places.js";
import { TOP_LEVEL } from "report/search.js";

/** @import { Asset } from "report/data.js" */

/** @param {(page: number) => void} showPage */
export function showUsage(showPage) {
  atlas.pages.forEach(({ size, fill }, index) => {
    const row = bar(`Page ${index}`, size.join(" × "), fill);
    row.onclick = () => showPage(index);
    byId("page-usage", HTMLElement).append(row);
  });

  const owners = assets.filter(takesRoom);
  const total = areaOf(owners) || 1;
  for (const { folder, area } of folderTotals(owners)) {
    const name = folder === TOP_LEVEL ? "(no folder)" : folder;
    const row = bar(name, `${decimal(area)} px`, area / total);
    row.onclick = () => find(folder);
    byId("folder-usage", HTMLElement).append(row);
  }
}

/**
 * The largest first. A folder includes those within it.
 * @param {Asset[]} assets
 */
function folderTotals(assets) {
  const members = assets.flatMap((asset) => foldersOf(asset).map((folder) => ({ folder, asset })));
  return [...Map.groupBy(members, ({ folder }) => folder)]
    .map(([folder, group]) => ({ folder, area: areaOf(group.map(({ asset }) => asset)) }))
    .sort((first, second) => second.area - first.area);
}

/** @param {Asset} asset */
function foldersOf({ file }) {
  const folders = [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
  return folders.length > 0 ? folders : [TOP_LEVEL];
}

/**
 * @param {string} name
 * @param {string} amount
 * @param {number} share
 */
function bar(name, amount, share) {
  const percent = `${Math.round(share * 100)}%`;
  const row = styled("button", "bar", tail(name), element("small", amount), element("b", percent));
  row.style.setProperty("--share", percent);
  return row;
}
