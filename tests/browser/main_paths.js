// The main paths of both pages, which .ci/browser runs in Firefox. They use roles and not styles, and wait for what they expect.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DUEL } from "./duel.js";
import { assertLegible, card, newPage, project } from "./harness.js";
import { playing, visit } from "./playing.js";

const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 50, timeout: 90_000 });

test("the report opens with its verdict, and a replay draws", async () => {
  const page = await project(DUEL).open(), ambush = card(page, "encounter", "ambush");
  assert.match(await page.locator("body").innerText(), /broken.*ambush/is);
  await assertLegible(page);

  const arena = ambush.locator(".picture .arena"), time = ambush.getByRole("slider");
  await arena.scrollIntoViewIfNeeded();
  await time.press("Home");
  const atStart = await arena.screenshot();
  await ambush.getByRole("button", { name: "Play" }).click();
  await until(page, (time) => time.valueAsNumber > 0.1, await time.elementHandle());
  await time.press("End");
  assert.ok(!atStart.equals(await arena.screenshot()), "the end of the fight looks like its start");
});

test("play fights, takes keys and moves a slider", async (t) => {
  const game = await playing(DUEL), page = await newPage(game.url);
  t.after(game.stop);
  await visit(page, game.url);
  await page.locator("#arena .tracer").first().waitFor({ state: "attached" });

  await page.keyboard.down("w");
  await until(page, () => !heard.frame.life.is_simulated && heard.frame.replay.place[1].at(-1)[1] > 1);
  await page.keyboard.up("w");

  await page.getByRole("searchbox").fill("accuracy");
  await page.getByRole("slider", { name: /rifleman accuracy$/i }).press("ArrowRight");
  await until(page, () => heard.setup.sliders.find((it) => it.cell.endsWith(".rifleman.accuracy")).value > 0.33);
  await page.getByText("1 change not saved").waitFor();
});
