// Runs headless Chromium, with WebGL in software.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

/** Software rendering on a busy machine is slow. */
const TIMEOUT_MILLISECONDS = 120_000;
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/**
 * Opens `url` and prints what `inspect` returns as JSON. It fails if the page logs an error or a
 * WebGL warning, opens a dialog, or asks for anything from elsewhere.
 * @param {string} url
 * @param {number[]} size
 * @param {(page: Page) => Promise<unknown>} inspect
 * @param {string[]} graphics Chromium's flags for how to draw.
 */
export async function visit(url, [width, height], inspect, graphics = SOFTWARE_WEBGL) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findOnPath("chromium"),
    args: [...graphics, "--disable-quic"],
  });
  try {
    const page = await browser.newPage({
      viewport: { width, height },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    const result = await Promise.race([
      firstProblem(page, url),
      page.goto(url).then(() => inspect(page)),
    ]);
    console.log(JSON.stringify(result ?? null));
  } finally {
    await browser.close();
  }
}

/**
 * @param {Page} page
 * @param {string} url
 * @returns {Promise<never>}
 */
function firstProblem(page, url) {
  const home = url.startsWith("file:") ? url : `${new URL(url).origin}/`;
  return new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("dialog", (dialog) => reject(new Error(`a dialog says: ${dialog.message()}`)));
    page.on("console", (message) => {
      if (message.type() === "error" || /INVALID_|function in gl\.js/.test(message.text())) {
        reject(new Error(`the console says: ${message.text()}`));
      }
    });
    page.on("request", (request) => {
      if (![home, "data:", "blob:"].some((start) => request.url().startsWith(start))) {
        reject(new Error(`the page asks for ${request.url()}`));
      }
    });
  });
}

/** @param {string} program */
export function findOnPath(program) {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const found = directories.map((directory) => path.join(directory, program)).find(fs.existsSync);
  if (!found) {
    throw new Error(`${program} is not on the path; install it`);
  }
  return found;
}
