// Serves files to this machine alone.
import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import path from "node:path";

/** @import { AddressInfo } from "node:net" */

const MEDIA_TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".json", "application/json"],
  [".png", "image/png"],
  [".wasm", "application/wasm"],
  [".xml", "text/xml"],
]);

/**
 * Serves the files of `folders`, and `others`, for as long as `use` takes.
 * @param {string[]} folders
 * @param {Record<string, string>} others Paths, by the names that a page asks for.
 * @param {(address: string) => Promise<void>} use
 */
export async function serve(folders, others, use) {
  const files = new Map(Object.entries(others));
  for (const folder of folders) {
    for (const name of await fs.readdir(folder)) {
      files.set(`/${name}`, path.join(folder, name));
    }
  }
  const server = http.createServer(async (request, response) => {
    const name = (request.url ?? "").split("?")[0];
    const file = files.get(name);
    response.writeHead(file ? 200 : 404, {
      "Content-Type": MEDIA_TYPES.get(path.extname(name)) ?? "text/plain",
    });
    response.end(file && (await fs.readFile(file)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  try {
    await use(`http://127.0.0.1:${port}`);
  } finally {
    server.close();
  }
}
