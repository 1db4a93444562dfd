// The projects and the steps that the tests of `play` share.
import { newPage } from "../harness.js";
import { playing, visit } from "../playing.js";

export const MARKUP = "<img src=x onerror=alert(1)>";
export const archetypes = (range, accuracy, name = "rifleman") =>
  `Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag
   ${name},9,${range},0.5,0.2,${accuracy},0.5,0.075`;
export const duel = (health = 100000, name = "rifleman") => ({
  archetypes: archetypes(20, 0.33, name),
  fields: "Name,Type,Default\nhealth,number,25",
  encounters: `Name,Enemies,EnemyMovement,PlayerHealth\nduel,${name}@10m,stand,${health}`,
});

export async function play(t, tables, flags = [], options = {}) {
  const game = await playing(tables, ...flags), page = await newPage(game.url, options);
  t.after(game.stop);
  await visit(page, game.url);
  return { game, page };
}
export const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 20, timeout: 90_000 });
export const says = (page, words) => page.locator("#arena .state", { hasText: words }).first().waitFor();
export const end = (page) => page.evaluate(() => heard.frame.replay.end);
export const ticks = (page, count) => page.evaluate(async (count) => { while (count--) await new Promise(requestAnimationFrame); }, count);
export const settled = (page) => page.locator("#figures[aria-busy=false]").waitFor();
export const tile = (page, name) => page.locator("#figures[aria-busy=false] .tile", { hasText: name });
/** The box of a slider, on the first card that has it. */
export const box = (page, name) => page.getByRole("textbox", { name: `${name}, typed`, includeHidden: true }).first();

/** Finds a slider, types a value, and waits until it is listed as a change. */
export async function set(page, name, value) {
  await page.getByRole("searchbox").fill(name);
  await box(page, name).fill(value);
  await box(page, name).press("Enter");
  await page.locator(".slider.set", { has: box(page, name) }).first().waitFor();
}

export const boxOf = (page, selector) => page.evaluate((it) => document.querySelector(it).getBoundingClientRect().toJSON(), selector);
export const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
