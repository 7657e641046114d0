// Loads an export as a PixiJS game does, and draws one frame.
import { AnimatedSprite, Application, Assets, BitmapText, Sprite } from "pixi.js";

/** @import { Spritesheet } from "pixi.js" */
/** @import { Scene } from "./main.js" */

/** @param {Scene} scene */
export async function draw({ size, background, pages, fonts, sprites, labels, clips }) {
  const [width, height] = size;
  const application = new Application();
  await application.init({ width, height, background, preference: "webgl", autoStart: false });
  document.body.append(application.canvas);

  const first = pages > 1 ? "atlas-0.json" : "atlas.json";
  await Assets.load([first, ...fonts.map((font) => `${font}.xml`)]);
  /** @type {Spritesheet} */
  const sheet = Assets.get(first);
  for (const { name, at } of clips) {
    const [frames] = [sheet, ...sheet.linkedSheets]
      .map((it) => it.animations[name])
      .filter(Boolean);
    const clip = application.stage.addChild(new AnimatedSprite(frames));
    clip.anchor.set(1);
    clip.position.set(at[0], at[1]);
    clip.gotoAndStop(frames.length - 1);
  }
  for (const {
    name,
    at: [x, y],
  } of sprites) {
    application.stage.addChild(Sprite.from(name)).position.set(x, y);
  }
  for (const {
    font,
    text,
    at: [x, y],
  } of labels) {
    const style = {
      fontFamily: font,
      fontSize: Assets.get(`${font}.xml`).lineHeight,
      fill: "white",
    };
    application.stage.addChild(new BitmapText({ text, style, x, y }));
  }
  application.render();
}
