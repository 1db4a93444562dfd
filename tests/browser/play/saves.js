// What a save of the workbook, or a restart of the command, does to the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newPage } from "../harness.js";
import { visit } from "../playing.js";
import { archetypes, box, boxOf, duel, end, overlaps, play, says, set, tile, until } from "./steps.js";

test("a save changes the running fight, and a bad one is told in full beside it, until it is dismissed", async (t) => {
  const { game, page } = await play(t, duel());
  await says(page, "firing");
  const before = await end(page);
  game.save("archetypes.csv", archetypes(5, 0.33));
  await says(page, "too far");
  assert.ok(await page.evaluate((before) => heard.frame.life.number === 0 && heard.frame.replay.end > before, before));

  game.save("archetypes.csv", archetypes(20, 33));
  const problems = page.locator("#problems");
  await problems.getByRole("listitem").filter({ hasText: /archetypes!F2[^]*did you mean 33%/ }).waitFor();
  assert.ok(!overlaps(await boxOf(page, "#problems"), await boxOf(page, "#field")));
  await page.screenshot({ path: "screenshots/play-mistake.png" });
  await says(page, "too far");
  await problems.getByRole("button", { name: "Dismiss" }).click();
  await set(page, "rifleman aim lead", "0.5");
  assert.ok(await problems.isHidden());
  await page.getByRole("button", { name: "Last save not used: 1 mistake" }).click();
  await problems.waitFor();

  game.save("archetypes.csv", archetypes(20, 0.3) + Array.from({ length: 60 }, (_, at) => `\nrow${at},9,20,0.5,0.2,33,0.5,0`).join(""));
  await problems.getByRole("button", { name: "Show the other 10" }).click();
  assert.equal(await problems.getByRole("listitem").count(), 60);
  game.save("archetypes.csv", archetypes(20, "33%"));
  await says(page, "firing");
  assert.ok(await problems.isHidden());
});

test("a workbook that LibreOffice saves reaches the fight", async (t) => {
  const { game, page } = await play(t, null, ["--encounter", "three_riflemen"]);
  const before = await tile(page, "Player dies after").textContent();
  const office = (...words) => execFileSync("soffice", ["--headless", `-env:UserInstallation=file://${game.cwd}/office`, "--convert-to", ...words], { cwd: game.cwd, stdio: "pipe" });
  office("fods", "data/enemies.xlsx");
  const sheet = readFileSync(join(game.cwd, "enemies.fods"), "utf8");
  game.save("enemies.fods", Buffer.from(sheet.replace(/office:value="0\.33"([^>]*>\s*<text:p>)[^<]*/, 'office:value="0.9"$10.9')));
  office("xlsx", "--outdir", "data", "enemies.fods");
  await until(page, () => heard.setup.sliders.find((it) => it.cell === "Archetypes.rifleman.accuracy").saved === 0.9);
  await tile(page, "Player dies after").filter({ hasNotText: before }).waitFor();
});

test("an heir's slider stays when only its parent's cell is saved", async (t) => {
  const family = (accuracy) => `${archetypes(20, accuracy).replace("Lag", "Lag,Inherits")},\nveteran,,,,,,,,rifleman`;
  const { game, page } = await play(t, { archetypes: family(0.33), encounters: 'Name,Enemies\npair,"rifleman@10m, veteran@10m"' });
  await set(page, "rifleman accuracy", "0.5");
  await set(page, "veteran accuracy", "0.7");
  game.save("archetypes.csv", family(0.5));
  await page.getByText("1 change not saved").waitFor();
  assert.equal(await box(page, "veteran accuracy").inputValue(), "0.7");
});

test("a save that clashes with one slider undoes that one, and says so", async (t) => {
  const { game, page } = await play(t, duel());
  await set(page, "rifleman min fire distance", "8");
  await set(page, "rifleman accuracy", "0.5");
  game.save("archetypes.csv", archetypes(5, 0.33));
  await page.locator("#notices").getByText(/rifleman\.min_fire_distance was set to 8 m here, and is undone/).waitFor();
  assert.deepEqual([await box(page, "rifleman min fire distance").inputValue(), await box(page, "rifleman accuracy").inputValue()], ["0", "0.5"]);
  await page.locator("#notices").getByRole("button", { name: "Dismiss" }).click();
  await page.locator("#notices").waitFor({ state: "hidden" });
});

test("sliders outlast the command, though it comes back at another address", async (t) => {
  const { game, page } = await play(t, duel());
  await set(page, "rifleman accuracy", "0.5");
  await page.close();
  const url = await game.restart(), second = await newPage(url);
  await visit(second, url);
  await second.getByText("1 slider is still set from last time, and not saved.").waitFor();
  assert.equal(await box(second, "rifleman accuracy").inputValue(), "0.5");
});

test("after a save, the warnings of check and another encounter's broken test are told", async (t) => {
  const encounters = (seconds) => `Name,Enemies,MaxTimeToKill\nduel,rifleman@10m,\nother,rifleman@5m,${seconds}`;
  const { game, page } = await play(t, { archetypes: archetypes(20, 0.33), encounters: encounters(100) });
  game.save("encounters.csv", encounters(0.5));
  await page.getByRole("button", { name: "Saved, with 1 broken test and 1 warning" }).waitFor();
  const told = await page.locator("#problems li").allInnerTexts();
  assert.match(told.join("\n"), /^✗ broken test .*encounters!C3\nother's [^]*no weapon/);
  await page.screenshot({ path: "screenshots/play-checked.png" });
  game.save("encounters.csv", encounters(""));
  await page.getByText("Saved. No warnings, and no test is broken").waitFor();
  assert.ok(await page.locator("#problems").isHidden());
});
