// Opens reports in Chromium, and uses them as a reader does. Run by .ci/report.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "enfilade-"));
const enfilade = (...words) => execFileSync(process.env.ENFILADE, words, { cwd: folder, encoding: "utf8" });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
const problems = [];

async function open(name, colorScheme) {
  const page = await browser.newPage({ colorScheme, offline: true, viewport: { width: 1200, height: 900 } });
  const url = pathToFileURL(join(folder, name)).href;
  page.on("console", (it) => it.type() === "error" && problems.push(it.text()));
  page.on("pageerror", (it) => problems.push(it.message));
  page.on("request", (it) => it.url() === url || problems.push(`requested ${it.url()}`));
  await page.goto(url);
  return page;
}

try {
  enfilade("init");
  enfilade("report", "-o", "starter.html");
  const backgrounds = [];
  for (const scheme of ["light", "dark"]) {
    const page = await open("starter.html", scheme);
    backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    await page.screenshot({ path: `screenshots/${scheme}.png` });
    const charts = () => page.locator(".archetype").allTextContents();
    const before = await charts();
    await page.selectOption("select", { index: 0 });
    assert.notDeepEqual(await charts(), before, "another difficulty has other numbers");
    await page.selectOption("select", { label: "hard" });
    assert.match((await charts()).join(), /elite_sniper fights in its place/);

    const encounter = page.locator(".encounter").last();
    const start = await encounter.locator(".stage").innerHTML();
    await encounter.locator("input").fill("5");
    assert.match(await encounter.locator("output").textContent(), /^5\.0 s/);
    assert.notEqual(await encounter.locator(".stage").innerHTML(), start, "scrubbing redraws");
    await encounter.screenshot({ path: `screenshots/${scheme}-encounter.png` });
    await encounter.getByText("Play", { exact: true }).click();
    await page.waitForFunction((it) => it.valueAsNumber > 5.2, await encounter.locator("input").elementHandle());
    await encounter.getByText("Pause", { exact: true }).click();
    assert.equal(await encounter.locator("button").textContent(), "Play");
    await page.close();
  }
  assert.notEqual(backgrounds[0], backgrounds[1]);

  const names = ["</script><!--<img src=x>", "constructor"];
  const heading = "Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n";
  writeFileSync(join(folder, "odd.csv"), heading + names.map((it) => `${it},9,20,2,0.75,0.33,0.5,0.075\n`).join(""));
  enfilade("report", "odd.csv", "-o", "odd.html");
  const page = await open("odd.html", "light");
  assert.deepEqual((await page.locator("h3").allTextContents()).sort(), names);
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.locator("body").innerText(), /reference rifle \(1°, 300 m\/s.*radius 0\.3 m with 100 health/s);

  writeFileSync(join(folder, "archetypes.csv"), "Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks\ndog,0,0.5,bite\n");
  writeFileSync(join(folder, "attacks.csv"), "Name,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool\nbite,2,0.3,0.6,1,20,fire\n");
  writeFileSync(join(folder, "encounters.csv"), "Name,Enemies\npack,dog:3\nhorde,dog:500\n" + Array.from("abcdefghijk", (it) => `${it},dog\n`).join(""));
  enfilade("report", "archetypes.csv", "attacks.csv", "encounters.csv", "-o", "dogs.html");
  const dogs = await (await open("dogs.html", "light")).locator("body").innerText();
  assert.match(dogs, /No gun/);
  assert.match(dogs, /Left out, because it has 500 enemies/);
  assert.match(dogs, /Showing 12 encounters; 1 left out/);
  assert.deepEqual(problems, []);
  console.log("the report works in Chromium");
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
