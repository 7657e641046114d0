// Finds and makes elements. Nothing in the report parses HTML, so a file's name is only ever text.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${kind.name} called ${id}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Sizes and clears a canvas. Its context then measures in CSS pixels, and is sharp on any screen.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 */
export function prepare(canvas, [width, height]) {
  canvas.width = Math.ceil(width * devicePixelRatio);
  canvas.height = Math.ceil(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** @param {number[]} size In CSS pixels. */
export function canvasOfSize([width, height]) {
  const canvas = element("canvas");
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  return canvas;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function styled(tag, className, ...children) {
  return Object.assign(element(tag, ...children), { className });
}

/**
 * A line that loses its start when it is too long, because names differ at their ends.
 * @param {string} text
 */
export function tail(text) {
  const line = styled("span", "tail", Object.assign(element("bdi", text), { dir: "ltr" }));
  return Object.assign(line, { title: text });
}

/** @param {number} value */
export function decimal(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}
