// The field: the controls, what is drawn, and the end of a life.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newPage } from "../harness.js";
import { visit } from "../playing.js";
import { SQUAD } from "../squad.js";
import { archetypes, boxOf, duel, end, overlaps, play, says, set, ticks, tile, until } from "./steps.js";

test("keys move the player, and ducking breaks sight", async (t) => {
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

test("the mouse aims and shoots, and the life is summed up", async (t) => {
  const { game, page } = await play(t, duel());
  const { x, y } = await page.evaluate(() => document.querySelector("#arena .enemy").getBoundingClientRect().toJSON());
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.getByRole("status").getByText(/^You won after 0\.\d s$/).waitFor();
  await page.mouse.up();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save this life" }).click()]);
  assert.match(download.suggestedFilename(), /^life-\d+\.enr$/);
  await download.saveAs(join(game.cwd, "life.enr"));
  assert.ok(JSON.parse(game.enfilade("sim", ".", "--recording", "life.enr", "--format", "json")).encounters[0].time_to_clear.median < 1);
  const { number } = await page.evaluate(() => heard.frame.life);
  await page.keyboard.press("r");
  await until(page, (number) => heard.frame.life.number > number && !heard.frame.life.is_simulated, number);
  await page.locator("#summary").waitFor({ state: "hidden" });
});

test("a wound points at the enemy that dealt it", async (t) => {
  const { page } = await play(t, duel());
  const boxes = await (await until(page, () => document.querySelector("#arena .wound") &&
    [".player", ".wound", ".enemy"].map((it) => document.querySelector(`#arena ${it}`).getBoundingClientRect().toJSON()))).jsonValue();
  const [player, wound, enemy] = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  assert.ok(player[0] < wound[0] && wound[0] < enemy[0] && Math.abs(wound[1] - enemy[1]) < 2, JSON.stringify(boxes));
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

test("a shotgunner at 3 m and a sniper at 80 are both in view, clear of the player, with their labels", async (t) => {
  const tables = { archetypes: `${archetypes(8, 0.5, "shotgunner")}\nsniper,1,90,2,1,1,1,0`, encounters: 'Name,Enemies,Arc,PlayerHealth\nboth,"shotgunner@3m, sniper@80m",90,9999' };
  const { page } = await play(t, tables);
  for (const [colorScheme, width, height] of [["light", 1366, 768], ["dark", 1920, 1080], ["light", 700, 900]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await ticks(page, 5);
    await page.screenshot({ path: `screenshots/play-${colorScheme}-${width}.png` });
    const [field, player, ...marks] = await page.evaluate(() => ["#field", "#arena .player", "#arena :is(.enemy, .name, .state, .claim)"]
      .flatMap((it) => [...document.querySelectorAll(it)]).map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(marks.length >= 6 && await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const mark of marks) {
      assert.ok(mark.left >= field.left && mark.right <= field.right && mark.top >= field.top && mark.bottom <= field.bottom, JSON.stringify(mark));
      assert.ok(Math.hypot(mark.x - player.x, mark.y - player.y) > 30);
    }
  }
});

test("a click on the field takes the keyboard from a slider or a selector", async (t) => {
  const { page } = await play(t, { ...duel(), encounters: `${duel().encounters}\nambush,rifleman@5m,stand,100` });
  for (const control of [page.getByLabel("Encounter"), page.getByRole("slider", { name: "rifleman accuracy" })]) {
    await control.focus();
    await page.locator("#field").click({ position: { x: 30, y: 200 } });
    for (const key of ["a", "ArrowLeft"]) {
      const from = await page.evaluate(() => heard.frame.replay.place[0].at(-1)[1]);
      await page.keyboard.down(key);
      await until(page, (from) => heard.frame.replay.place[0].at(-1)[1] < from - 0.5, from);
      await page.keyboard.up(key);
    }
  }
  assert.deepEqual(await page.evaluate(() => [heard.setup.encounter, heard.setup.changes]), ["duel", []]);
});

test("a life's summary names the killer, covers nobody, and stays as it is under a slider", async (t) => {
  const tables = { archetypes: `${archetypes(1, 0, "bystander")}\nkiller,9,20,0.5,0.2,1,1,0`, encounters: 'Name,Enemies,PlayerHealth\nboth,"bystander@15m, killer@5m",20' };
  const { page } = await play(t, tables);
  await page.keyboard.press("g");
  await page.getByRole("heading", { name: /^killer \(2\) killed you after/ }).waitFor();
  await says(page, "killed the player");
  assert.ok(!overlaps(await boxOf(page, "#summary"), await boxOf(page, "#field")));
  await page.screenshot({ path: "screenshots/play-summary.png" });
  const before = await page.locator("#summary").innerText();
  await set(page, "killer accuracy", "0.1");
  await tile(page, "Player dies after").getByText(/saved: /).waitFor();
  assert.equal(await page.locator("#summary").innerText(), before);
});

test("a fight that is paused stays paused after a reload", async (t) => {
  const { page } = await play(t, duel());
  await says(page, "firing");
  await page.keyboard.press("p");
  await ticks(page, 20);
  const paused = await end(page);
  await page.reload();
  await page.locator("#arena .enemy").waitFor();
  await ticks(page, 20);
  assert.deepEqual([await end(page), await page.locator("#banner").innerText()], [paused, "Paused"]);
});

test("a shot that cover stopped ends at the cover, in a spark", async (t) => {
  // So slow a bullet that there is time to duck once it is fired.
  const { page } = await play(t, { ...duel(), archetypes: archetypes(20, 1).replace(",0.5,0.075", ",0.03,0.075") });
  await page.keyboard.press("g");
  await until(page, () => !heard.frame.life.is_simulated && heard.frame.replay.pellets.length);
  await page.keyboard.down("Space");
  const [cover, spark] = await (await until(page, () => document.querySelector("#arena .spark") &&
    [".cover", ".spark"].map((it) => document.querySelector(`#arena ${it}`).getBoundingClientRect().toJSON()))).jsonValue();
  assert.ok(Math.abs(spark.x + spark.width / 2 - cover.right) < 8, JSON.stringify([cover, spark]));
});

test("in a crowd, no holder of a ticket is under another enemy", async (t) => {
  const { page } = await play(t, { ...duel(), tickets: "Name,Tickets,Stagger\nfire,5,0", encounters: "Name,Enemies,Arc,PlayerHealth\ncrowd,rifleman:30@15m,2,100000" });
  const marks = await (await until(page, () => document.querySelectorAll("#arena .holder").length === 5 && [...document.querySelectorAll("#arena .enemy")]
    .map((it) => ({ holds: it.previousElementSibling.matches(".holder"), ...it.getBoundingClientRect().toJSON() })))).jsonValue();
  const holders = marks.slice(-5);
  assert.ok(marks.length === 30 && holders.every((it) => it.holds));
  for (const [at, a] of holders.entries()) for (const b of holders.slice(at + 1)) assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > a.width);
});
