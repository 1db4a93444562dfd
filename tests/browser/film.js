// Plays the starter for `cargo xtask animation`, and saves a picture of each fourth frame in a folder.
// The page's frames are ticked by hand, so the film is smooth however slow the pictures are.
import { join } from "node:path";
import { launch, playing, visit } from "./playing.js";

const browser = await launch(), game = await playing(null);
try {
  const page = await browser.newPage({ viewport: { width: 1180, height: 600 }, colorScheme: "dark" });
  await visit(page, game.url);
  await page.getByRole("searchbox").fill("assault damage");
  await page.locator("#figures[aria-busy=false]").waitFor();
  await page.evaluate(async () => {
    const frame = requestAnimationFrame;
    let due = [], time = performance.now();
    globalThis.requestAnimationFrame = (callback) => due.push(callback);
    globalThis.tick = async () => {
      time += 1000 / 60;
      due.splice(0).forEach((callback) => callback(time));
      await new Promise(frame);
    };
  });

  let count = 0;
  /** Films so many seconds with these keys down, aiming at the enemy of a number. */
  async function film(seconds, keys, enemy) {
    for (const key of keys) await page.keyboard.down(key);
    for (let left = Math.round(15 * seconds); left > 0; left--) {
      const mark = await page.evaluate(async (enemy) => {
        for (const _ of [1, 2, 3, 4]) await tick();
        return [...document.querySelectorAll("#arena .number")].find((it) => it.textContent === String(enemy))?.getBoundingClientRect().toJSON();
      }, enemy);
      if (mark) await page.mouse.move(mark.x + 4, mark.y + 8);
      await page.screenshot({ path: join(process.argv[2], `${String(count++).padStart(4, "0")}.png`) });
    }
    for (const key of keys) await page.keyboard.up(key);
  }

  await page.locator("#field").focus();
  await page.keyboard.press("w");
  await page.evaluate(async () => { while (heard.frame.life.is_simulated || heard.frame.replay.end < 0.4) await tick(); });
  await film(0.9, ["w", "f"], 1);
  await film(1.1, ["s", "f"], 1);
  await film(0.9, ["a", "f"], 1);
  await film(0.8, ["Space"], 2);
  for (let presses = 0; presses < 4; presses++) {
    await page.getByRole("slider", { name: "assault_rifle damage" }).press("PageUp");
    await page.locator("#figures[aria-busy=false]").waitFor();
    await film(0.2, [], 2);
  }
  await film(1.2, ["s", "f"], 2);
  await film(1.2, ["w", "f"], 2);
  await film(1.2, ["s", "f"], 3);
} finally {
  await game.stop();
  await browser.close();
}
