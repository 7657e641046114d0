// Loads an export as a Phaser game does, and draws one frame.
import * as Phaser from "phaser";

/** @import { Scene } from "./main.js" */

/**
 * @param {Phaser.Scene} stage
 * @param {Scene} scene
 */
function preload(stage, { pages, fonts }) {
  if (pages > 1) {
    stage.load.multiatlas("atlas", "atlas.json");
  } else {
    stage.load.atlas("atlas", "atlas.png", "atlas.json");
  }
  stage.load.json("sheet", "atlas.json");
  for (const font of fonts) {
    stage.load.xml(font, `${font}.xml`);
  }
}

/**
 * @param {Phaser.Scene} stage
 * @param {Scene} scene
 */
function create(stage, { fonts, sprites, labels, clips }) {
  for (const font of fonts) {
    // `load.bitmapFont` would make a second texture of the same image.
    Phaser.GameObjects.BitmapText.ParseFromAtlas(stage, font, "atlas", "__BASE", font);
  }
  for (const {
    name,
    at: [x, y],
  } of sprites) {
    const image = stage.add.image(x, y, "atlas", name);
    if (!image.frame.customPivot) {
      image.setOrigin(0);
    }
  }
  for (const { name, at } of clips) {
    /** @type {string[]} */
    const names = stage.cache.json.get("sheet").animations[name];
    stage.anims.create({ key: name, frames: names.map((frame) => ({ key: "atlas", frame })) });
    const sprite = stage.add.sprite(at[0], at[1], "atlas", names[0]).setOrigin(1);
    sprite.play({ key: name, startFrame: names.length - 1 });
  }
  for (const {
    font,
    text,
    at: [x, y],
  } of labels) {
    stage.add.bitmapText(x, y, font, text);
  }
}

/**
 * @param {Scene} scene
 * @returns {Promise<void>}
 */
export function draw(scene) {
  const stage = new Phaser.Scene("stage");
  return new Promise((resolve) => {
    Object.assign(stage, {
      preload: () => preload(stage, scene),
      create() {
        create(stage, scene);
        stage.game.events.once(Phaser.Core.Events.POST_RENDER, () => {
          stage.game.pause();
          resolve();
        });
      },
    });
    const [width, height] = scene.size;
    new Phaser.Game({
      type: Phaser.WEBGL,
      width,
      height,
      backgroundColor: scene.background,
      audio: { noAudio: true },
      scene: stage,
    });
  });
}
