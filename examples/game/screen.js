// Shows the game's strings in every language, with nothing but PixiJS's own BitmapText.
import { Assets, BitmapText, Container } from "pixi.js";

import { fill } from "./strings.js";

const LOCALES = ["en", "de", "ru", "ja", "ar", "hi", "th"];
const COLUMNS = { language: 20, start: 150, coins: 350, hint: 520 };

export async function addScreen(parent) {
  const screen = parent.addChild(new Container());
  const font = await Assets.load("ui.xml");
  const style = { fontFamily: font.fontFamily, fontSize: 21, fill: "white", wordWrap: false };
  for (const [row, locale] of LOCALES.entries()) {
    const entries = await Assets.load(`ui.strings.${locale}.json`);
    for (const [key, x] of Object.entries(COLUMNS)) {
      const label = new BitmapText({ text: fill(entries[key], { 1: 42 }), style });
      label.position.set(x, 12 + 76 * row - font.baseLineOffset);
      screen.addChild(label);
    }
  }
  return screen;
}
