// The figures, the cards and their sliders.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, archetypes, box, boxOf, duel, overlaps, play, set, settled, tile } from "./steps.js";

test("it says who hurts most, and whether a slider has made the fight easier, also after a reload", async (t) => {
  const { game, page } = await play(t, null);
  const sniper = page.locator("#figures[aria-busy=false] #shares tr", { hasText: "sniper" });
  const share = (...flags) => `${Math.round(100 * JSON.parse(game.enfilade("sim", "--encounter", "assault", "--format", "json", ...flags)).encounters[0].enemies[4].share)}%`;
  const [saved, tuned] = [share(), share("--set", "marksman_rifle.damage=5")];
  await page.getByRole("heading", { name: "machine_gunner hurts most" }).waitFor();
  await sniper.getByText(saved).waitFor();
  const [track, longest] = [await boxOf(page, ".track"), await boxOf(page, ".dealt")];
  assert.deepEqual([longest.left, longest.right], [track.left, track.right]);
  await page.screenshot({ path: "screenshots/play-assault.png" });

  await page.getByRole("searchbox").fill("sniper damage");
  const found = await page.getByRole("slider").evaluateAll((all) => all.map((it) => it.ariaLabel));
  assert.deepEqual(found, ["marksman_rifle damage", "pistol damage", "sidearm damage"]);
  await set(page, "marksman_rifle damage", "5");
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await page.getByRole("heading", { name: "Easier than saved" }).waitFor();
    await tile(page, "Damage taken").getByText(/saved: \d/).waitFor();
    assert.deepEqual((await sniper.locator("td").allInnerTexts()).slice(1), [tuned, saved]);
  }
  assert.doesNotMatch(await page.locator("body").textContent(), /\d\.\d{7}|\b(he|him|his)\b/i);
  assert.doesNotMatch(await page.locator("body").innerText(), /p90|interval|likely/);
});

test("a kind has one colour and shape in the field, the shares and its short card", async (t) => {
  const { page } = await play(t, null);
  await page.keyboard.press("p");
  await settled(page);
  const looks = (selector) => page.evaluate((selector) => [...new Set([...document.querySelectorAll(selector)].map((it) => {
    const { width, height } = it.getBBox(), corners = it.getAttribute("d").split("L");
    return `${getComputedStyle(it).fill}; ${corners.length} corners, ${corners.length === 4 && it.getTotalLength() < 3.5 * Math.max(width, height) ? "turned" : "level"}`;
  }))].sort(), selector);
  const inField = await looks("#arena .enemy");
  for (const part of [0, 1]) assert.equal(new Set(inField.map((it) => it.split(";")[part])).size, 4);
  assert.deepEqual([await looks("#shares .kind"), await looks("#sliders .kind")], [inField, inField]);

  await page.getByRole("button", { name: "sniper", exact: true }).click();
  const card = page.locator(".sliders", { has: page.getByRole("heading", { name: "sniper" }) });
  assert.equal(await card.getByRole("slider").count(), 6);
  assert.ok(overlaps(await card.evaluate((it) => it.getBoundingClientRect().toJSON()), await boxOf(page, "#scroller")));
  await page.getByText("One that has its turn holds a ticket.").waitFor();
});

test("by keyboard alone, a slider moves the figures to those of --set, and lists its cell", async (t) => {
  const { game, page } = await play(t, duel(100), [], { permissions: ["clipboard-read", "clipboard-write"] });
  const dies = (...flags) => `${JSON.parse(game.enfilade("sim", ".", "--format", "json", ...flags)).encounters[0].time_to_kill.median.toFixed(1)} s`;
  const tabTo = async (id) => { for (let tries = 0; await page.evaluate((id) => document.activeElement.id !== id, id); tries++) assert.ok(tries < 20), await page.keyboard.press("Tab"); };
  await tile(page, "Player dies after").locator("b").getByText(dies()).waitFor();
  await tabTo("search");
  await page.keyboard.type("rifleman accuracy");
  await page.keyboard.press("Tab");
  for (let presses = 0; presses < 27; presses++) await page.keyboard.press("ArrowRight");
  await tile(page, "Player dies after").locator("b").getByText(dies("--set", "rifleman.accuracy=0.6")).waitFor();
  assert.ok(await page.evaluate(() => heard.frame.life.is_simulated), "a key for the panel took over the fight");
  await tabTo("copy");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^Set rifleman\.accuracy to 0\.6 \(was 0\.33\) at .*archetypes!F2$/);

  const typed = box(page, "rifleman accuracy");
  await typed.fill("7");
  await typed.press("Enter");
  await page.getByRole("alert").getByText(/Not changed: .*between 0 and 1/).waitFor();
  assert.equal(await typed.inputValue(), "0.6");
  await page.getByRole("button", { name: "Undo all" }).press("Space");
  await tile(page, "Player dies after").locator("b").getByText(dies()).waitFor();
});

test("a name from the sheet stays text", async (t) => {
  const { game, page } = await play(t, { archetypes: archetypes(20, 1, MARKUP) });
  await page.getByRole("slider", { name: `${MARKUP} accuracy` }).press("ArrowLeft");
  await page.locator("#changes").getByText(MARKUP).waitFor({ state: "attached" });
  await page.locator("#ending").getByText(MARKUP).waitFor();
  game.save("archetypes.csv", archetypes(20, MARKUP, MARKUP));
  await page.locator("#problems").getByText(MARKUP).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("a weaker gun is not called harder for the excess of its last hit", async (t) => {
  // Fifteen hits of 7 come to 105, and thirteen of 8 to 104.
  const { page } = await play(t, null, ["--encounter", "three_riflemen"]);
  await set(page, "assault_rifle damage", "7");
  await tile(page, "Damage taken").getByText("saved: 104").waitFor();
  assert.doesNotMatch(await page.locator("#figures").innerText(), /Harder|105\s*▲/);
});
