// Plays as a designer does. Run by .ci/browser. Nothing here is timed: each test waits for what it expects.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newPage } from "./harness.js";
import { playing, visit } from "./playing.js";
import { SQUAD } from "./squad.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const archetypes = (range, accuracy, name = "rifleman") =>
  `Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag
   ${name},9,${range},0.5,0.2,${accuracy},0.5,0.075`;
const duel = (health = 100000, name = "rifleman") => ({
  archetypes: archetypes(20, 0.33, name),
  fields: "Name,Type,Default\nhealth,number,25",
  encounters: `Name,Enemies,EnemyMovement,PlayerHealth\nduel,${name}@10m,stand,${health}`,
});

async function play(t, tables, flags = [], options = {}) {
  const game = await playing(tables, ...flags), page = await newPage(game.url, options);
  t.after(game.stop);
  await visit(page, game.url);
  return { game, page };
}
const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 20, timeout: 90_000 });
const says = (page, words) => page.locator("#arena .state", { hasText: words }).first().waitFor();
const end = (page) => page.evaluate(() => heard.frame.replay.end);
const ticks = (page, count) => page.evaluate(async (count) => { while (count--) await new Promise(requestAnimationFrame); }, count);
const figure = (page, name) => page.locator("#figures[aria-busy=false] tr", { hasText: name }).locator("b").first();

test("keys move him, and ducking breaks sight", async (t) => {
  const { page } = await play(t, duel());
  for (const [key, axis, sign] of [["w", 1, 1], ["ArrowLeft", 0, -1]]) {
    await page.keyboard.down(key);
    await until(page, ([axis, sign]) => !heard.frame.life.is_simulated && sign * heard.frame.replay.place[axis].at(-1)[1] > 1, [axis, sign]);
    await page.keyboard.up(key);
  }
  await page.keyboard.down("Space");
  await says(page, "no sight");
  await page.locator("#arena .cover").waitFor({ state: "attached" });
  await page.keyboard.up("Space");
  await says(page, "firing");
});

test("the mouse aims and shoots, and the life is summed up beside the simulator's", async (t) => {
  const { game, page } = await play(t, duel());
  const { x, y } = await page.evaluate(() => document.querySelector("#arena .enemy").getBoundingClientRect().toJSON());
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.getByRole("status").getByText(/^You cleared the fight after 0\.\d s$/).waitFor();
  await page.mouse.up();
  assert.match(await page.locator("#summary tr", { hasText: "Survival" }).innerText(), /yes\s+100\.0%/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save this life" }).click()]);
  assert.match(download.suggestedFilename(), /^life-\d+\.enr$/);
  await download.saveAs(join(game.cwd, "life.enr"));
  assert.match(game.enfilade("sim", ".", "--recording", "life.enr"), /player wins after +0\.\d s/);
  const { number } = await page.evaluate(() => heard.frame.life);
  await page.keyboard.press("r");
  await until(page, (number) => heard.frame.life.number > number && !heard.frame.life.is_simulated, number);
  await page.locator("#summary").waitFor({ state: "hidden" });
});

test("a wound points at the enemy who dealt it", async (t) => {
  const { page } = await play(t, duel());
  const boxes = await (await until(page, () => document.querySelector("#arena .wound") &&
    [".player", ".wound", ".enemy"].map((it) => document.querySelector(`#arena ${it}`).getBoundingClientRect().toJSON()))).jsonValue();
  const [him, wound, enemy] = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  assert.ok(him[0] < wound[0] && wound[0] < enemy[0] && Math.abs(wound[1] - enemy[1]) < 2, JSON.stringify(boxes));
});

test("a fight is not won until the last grenade has landed, and held fire is told", async (t) => {
  const { page } = await play(t, SQUAD);
  await page.locator("#arena .name", { hasText: "bomber+elite" }).waitFor();
  await until(page, () => document.querySelector("#arena .dead") && document.querySelector("#arena .grenade") && !heard.frame.life.ending);
  await page.screenshot({ path: "screenshots/play-grenade.png" });
  const { seconds, damage } = await (await until(page, () => heard.frame.life.ending === "cleared" && heard.frame.life)).jsonValue();
  assert.deepEqual([seconds, damage], [1.5, [40]]);
  await page.getByLabel("Encounter").selectOption("blocked");
  await says(page, "holding fire");
  await says(page, "held too long");
  await page.screenshot({ path: "screenshots/play-holding.png" });
});

test("a save changes the running fight, and a bad one shows its cell", async (t) => {
  const { game, page } = await play(t, duel());
  await says(page, "firing");
  const before = await end(page);
  game.save("archetypes.csv", archetypes(5, 0.33));
  await says(page, "too far");
  assert.ok(await page.evaluate((before) => heard.frame.life.number === 0 && heard.frame.replay.end > before, before));

  game.save("archetypes.csv", archetypes(20, 33));
  await page.getByRole("alert").getByText(/archetypes!F2[^]*did you mean 33%/).waitFor();
  await page.screenshot({ path: "screenshots/play-mistake.png" });
  await says(page, "too far");
  game.save("archetypes.csv", archetypes(20, "33%"));
  await says(page, "firing");
  assert.ok(await page.locator("#problem").isHidden());
});

test("a workbook that LibreOffice saves reaches the fight", async (t) => {
  const { game, page } = await play(t, null, ["--encounter", "three_riflemen"]);
  const before = await figure(page, "Hit rate").innerText();
  const office = (...words) => execFileSync("soffice", ["--headless", `-env:UserInstallation=file://${game.cwd}/office`, "--convert-to", ...words], { cwd: game.cwd, stdio: "pipe" });
  office("fods", "data/enemies.xlsx");
  const sheet = readFileSync(join(game.cwd, "enemies.fods"), "utf8");
  game.save("enemies.fods", Buffer.from(sheet.replace(/office:value="0\.33"([^>]*>\s*<text:p>)[^<]*/, 'office:value="0.9"$10.9')));
  office("xlsx", "--outdir", "data", "enemies.fods");
  await until(page, () => heard.setup.sliders.find((it) => it.cell === "Archetypes.rifleman.accuracy").saved === 0.9);
  await figure(page, "Hit rate").filter({ hasNotText: before }).waitFor();
});

test("by keyboard alone, a slider moves the figures to those of --set, and lists its cell", async (t) => {
  const { game, page } = await play(t, duel(100), [], { permissions: ["clipboard-read", "clipboard-write"] });
  const rate = (...flags) => `${(100 * JSON.parse(game.enfilade("sim", ".", "--format", "json", ...flags)).encounters[0].hit_rate).toFixed(1)}%`;
  const tabTo = async (id) => { for (let tries = 0; await page.evaluate((id) => document.activeElement.id !== id, id); tries++) assert.ok(tries < 20), await page.keyboard.press("Tab"); };
  await figure(page, "Hit rate").getByText(rate()).waitFor();
  await tabTo("search");
  await page.keyboard.type("rifleman accuracy");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  for (let presses = 0; presses < 27; presses++) await page.keyboard.press("ArrowRight");
  await figure(page, "Hit rate").getByText(rate("--set", "rifleman.accuracy=0.6")).waitFor();
  assert.ok(await page.evaluate(() => heard.frame.life.is_simulated), "a key for the panel took over the fight");
  await tabTo("copy");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Set rifleman\.accuracy to 0\.6 \(was 0\.33\) at .*archetypes!F2$/);

  const box = page.getByRole("textbox", { name: "rifleman accuracy, typed" });
  await box.fill("7");
  await box.press("Enter");
  await page.getByRole("alert").getByText(/Not changed: .*between 0 and 1/).waitFor();
  assert.equal(await box.inputValue(), "0.6");
  await page.getByRole("button", { name: "Undo all" }).press("Space");
  await figure(page, "Hit rate").getByText(rate()).waitFor();
});

test("with the simulated player, its events are those of sim --trace", async (t) => {
  const flags = ["--encounter", "assault_hard", "--seed", "5"], { game, page } = await play(t, null, flags);
  game.enfilade("sim", ...flags, "--runs", "1", "--trace", "run.jsonl");
  const [until_, events] = await (await until(page, () => (heard.frame.replay.end > 8 || heard.frame.life.ending) && [heard.frame.replay.end, heard.events])).jsonValue();
  const trace = readFileSync(join(game.cwd, "run.jsonl"), "utf8").trim().split("\n").map((it) => JSON.parse(it));
  assert.ok(events.length > 50);
  assert.deepEqual(events.filter((it) => it.t < until_), trace.filter((it) => it.t < until_));
});

test("it pauses by its key and in a hidden tab, and resumes after a reload", async (t) => {
  const { game, page } = await play(t, duel());
  const hide = (hidden) => page.evaluate((value) => Object.defineProperty(document, "hidden", { value, configurable: true }), hidden);
  for (const set of [() => page.keyboard.press("p"), hide]) {
    await set(true);
    await ticks(page, 20);
    const paused = await end(page);
    await ticks(page, 20);
    assert.equal(await end(page), paused);
    await set(false);
    await until(page, (paused) => heard.frame.replay.end > paused + 1, paused);
  }
  const before = await end(page);
  await page.goto("about:blank");
  await page.goto(game.url);
  await until(page, () => heard.frame);
  assert.ok(await end(page) >= before && await page.evaluate(() => heard.frame.life.number === 0));
});

test("a second tab takes the fight, the first can take it back, and a broken socket is opened again", async (t) => {
  const { game, page } = await play(t, duel()), second = await newPage(game.url);
  await visit(second, game.url);
  await page.getByText("The fight has moved to another tab.").waitFor();
  await page.getByRole("button", { name: "Play here" }).click();
  await second.getByText("The fight has moved to another tab.").waitFor();
  await page.evaluate(() => socket.close());
  await page.locator("#away").waitFor();
  await page.locator("#away").waitFor({ state: "hidden" });
  await until(page, (before) => heard.frame.replay.end > before + 0.5, await end(page));
});

test("a name from the sheet stays text", async (t) => {
  const { game, page } = await play(t, { archetypes: archetypes(20, 1, MARKUP) });
  await page.getByRole("slider", { name: `${MARKUP} accuracy` }).press("ArrowLeft");
  await page.locator("#changes").getByText(MARKUP).waitFor();
  await page.locator("#summary").getByText(MARKUP).waitFor();
  game.save("archetypes.csv", archetypes(20, MARKUP, MARKUP));
  await page.locator("#diagnostic").getByText(MARKUP).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("a shotgunner at 3 m and a sniper at 80 are both in view, clear of him, with their labels", async (t) => {
  const tables = { archetypes: `${archetypes(8, 0.5, "shotgunner")}\nsniper,1,90,2,1,1,1,0`, encounters: 'Name,Enemies,Arc,PlayerHealth\nboth,"shotgunner@3m, sniper@80m",90,9999' };
  const { page } = await play(t, tables);
  for (const [colorScheme, width, height] of [["light", 1366, 768], ["dark", 1920, 1080], ["light", 700, 900]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await ticks(page, 5);
    await page.screenshot({ path: `screenshots/play-${colorScheme}-${width}.png` });
    const [field, him, ...marks] = await page.evaluate(() => ["#field", "#arena .player", "#arena :is(.enemy, .name, .state, .claim)"]
      .flatMap((it) => [...document.querySelectorAll(it)]).map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(marks.length >= 6 && await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const mark of marks) {
      assert.ok(mark.left >= field.left && mark.right <= field.right && mark.top >= field.top && mark.bottom <= field.bottom, JSON.stringify(mark));
      assert.ok(Math.hypot(mark.x - him.x, mark.y - him.y) > 30);
    }
  }
});
