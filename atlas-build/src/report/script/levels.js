// A shelf with a picture of each level, and the constants of its layers.
import { copyButton } from "report/clipboard.js";
import { atlas } from "report/data.js";
import { byId, counted, element, styled } from "report/dom.js";

export function showLevels() {
  for (const { name, constant, size, image, objects, layers } of atlas.levels) {
    const picture = Object.assign(element("img"), { src: image, alt: name, loading: "lazy" });
    const summary = element("summary", counted(layers.length, "layer"));
    const card = styled(
      "div",
      "level",
      element("h3", name),
      picture,
      copyButton(constant),
      element("small", `${size.join(" × ")} · ${counted(objects, "object")}`),
      element("details", summary, ...layers.map(copyButton)),
    );
    byId("levels", HTMLElement).append(card);
  }
}
