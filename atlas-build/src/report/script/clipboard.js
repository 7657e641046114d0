// Copies constants, and says so.
import { byId, element } from "report/dom.js";

const NOTICE_MILLISECONDS = 2000;

/** @param {string} constant */
export async function copy(constant) {
  const notice = byId("notice", HTMLOutputElement);
  try {
    await navigator.clipboard.writeText(constant);
    notice.value = `Copied ${constant}`;
  } catch {
    // Browsers keep the clipboard from pages that another machine serves over plain HTTP.
    notice.value = `The browser would not copy ${constant}`;
  }
  notice.animate(
    [{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }],
    NOTICE_MILLISECONDS,
  );
}

/** @param {string} constant */
export function copyButton(constant) {
  const button = element("button", element("code", constant));
  Object.assign(button, { id: "copy", title: "Copy" });
  button.onclick = () => copy(constant);
  return button;
}
