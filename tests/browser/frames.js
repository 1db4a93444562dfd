// Measures the page's frame rate over the starter's fight: `ENFILADE=path/to/enfilade node frames.js`.
import { launch, playing, visit } from "./playing.js";

const browser = await launch(), game = await playing(null);
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await visit(page, game.url);
  await page.locator("#figures[aria-busy=false]").waitFor();
  const { frames, late, seconds, played } = await page.evaluate(async () => {
    const times = [await new Promise(requestAnimationFrame)], start = heard.frame.replay.end;
    while (times.at(-1) - times[0] < 15_000) times.push(await new Promise(requestAnimationFrame));
    const late = times.filter((it, at) => it - times[at - 1] > 25).length;
    return { frames: times.length - 1, late, seconds: (times.at(-1) - times[0]) / 1000, played: heard.frame.replay.end - start };
  });
  console.log(`${(frames / seconds).toFixed(1)} frames a second, ${late} of ${frames} late; the fight ran at ${(played / seconds).toFixed(3)} times real time`);
} finally {
  await game.stop();
  await browser.close();
}
