// Plays the starter for `cargo xtask animation`. It saves a picture of each fourth frame in a folder, and a
// still for the tutorial. The page's frames are ticked by hand, so the film is smooth however slow the pictures are.
import { join } from "node:path";
import { launch, playing, visit } from "./playing.js";

const [frames, still] = process.argv.slice(2);
const browser = await launch(), game = await playing(null);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: "dark" });
  await visit(page, game.url);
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
  /** @param {number} seconds */
  async function film(seconds) {
    for (let left = Math.round(15 * seconds); left > 0; left--) {
      await page.evaluate(async () => { for (const _ of [1, 2, 3, 4]) await tick(); });
      await page.screenshot({ path: join(frames, `${String(count++).padStart(4, "0")}.png`) });
    }
  }

  // Choosing the encounter anew starts its first life, so each film has the same fight.
  for (const name of ["charge", "assault"]) {
    await page.getByLabel("Encounter").selectOption(name);
    await page.waitForFunction((name) => heard.setup.encounter === name && heard.frame.replay.end === 0 && heard.outlook?.is_final, name, { polling: 50 });
  }
  await page.evaluate(async () => { while (heard.frame.replay.end < 1.8) await tick(); });
  await film(1.4);
  await page.locator("#shares").getByRole("button", { name: "machine_gunner" }).dispatchEvent("click");
  await film(0.6);
  const slider = page.getByRole("slider", { name: "machine_gun damage" });
  for (const damage of [6, 5, 4, 3]) {
    await slider.focus();
    await slider.fill(String(damage));
    await page.waitForFunction((damage) => heard.setup.changes[0]?.words.includes(` to ${damage} `) && heard.outlook?.is_final, damage, { polling: 50 });
    await film(0.4);
    if (damage !== 4) continue;
    await page.emulateMedia({ colorScheme: "light" });
    await page.screenshot({ path: still });
    await page.emulateMedia({ colorScheme: "dark" });
  }
  await film(1.2);
} finally {
  await game.stop();
  await browser.close();
}
