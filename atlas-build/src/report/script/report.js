// Starts the report's parts.
import { playAnimations } from "report/animations.js";
import { atlas } from "report/data.js";
import { connectDetails } from "report/details.js";
import { byId, counted } from "report/dom.js";
import { connectFinder } from "report/finder.js";
import { showFonts } from "report/fonts.js";
import { connectKeyboard } from "report/keyboard.js";
import { showLevels } from "report/levels.js";
import { List } from "report/list.js";
import { connectPointer } from "report/pointer.js";
import { showUsage } from "report/usage.js";
import { Viewer } from "report/viewer.js";

function summary() {
  const [{ size, fill }, ...furtherPages] = atlas.pages;
  const pages =
    furtherPages.length > 0
      ? [counted(atlas.pages.length, "page")]
      : [size.join(" × "), `${Math.round(fill * 100)}% full`];
  const { sprites, animations, fonts } = atlas;
  const counts = [
    counted(sprites.length, "sprite"),
    counted(animations.length, "animation"),
    counted(fonts.length, "font"),
  ];
  return [...pages, ...counts].join(" · ");
}

const [list, viewer] = [new List(), new Viewer()];
connectFinder(list, viewer);
connectPointer(viewer);
connectKeyboard(list, viewer);
connectDetails();
showUsage((page) => viewer.showPage(page));
showFonts();
showLevels();
playAnimations();
byId("summary", HTMLElement).textContent = summary();
