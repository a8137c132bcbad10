// The pictures in the manual. Each is of the moment that shows the most, so that a retuned demo still makes a good one.

import { join } from "node:path";
import { film, launch, seek } from "./browser.js";

const browser = await launch();

/** Opens a demo's page, lets `pose` set it up, and photographs it down to the end of an element. */
async function photograph(name, demo, seconds, last, pose) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, colorScheme: "dark" });
  await page.goto(film("picture", demo, "--seconds", seconds).address);
  await pose(page, JSON.parse(await page.locator("#data").textContent()));
  await page.locator("#time").blur();
  const { y, height } = await page.locator(last).boundingBox();
  const clip = { x: 0, y: 0, width: 1200, height: y + height + 8 };
  await page.screenshot({ path: join(process.env.APPETITE_PICTURES, name), fullPage: true, clip });
}

const best = (items, rate) => items.reduce((best, item) => (rate(item) > rate(best) ? item : best));

await photograph("report.png", "skirmish", "60", "#timeline", (page, { frames, interned }) => {
  const [time] = best(frames, ([, shapes]) => shapes.filter((entry) => interned[entry].kind === "line").length);
  return seek(page, time / 1000);
});

// The thief runs for cover, remembers a guard where none is, and has them spread out and doing different things.
await photograph("stealth.png", "stealth", "240", "#replay", async (page, { frames, tracks, interned }) => {
  const [time] = best(tracks.at(-1), ([time, , doing, , , isSettled, , , memories, heatMap]) => {
    if (!isSettled || heatMap === null || interned[heatMap].action !== doing?.[0]) return 0;
    const [, , poses] = frames.findLast(([taken]) => taken <= time);
    const isStale = memories.some(([[x, y]]) => poses.every(([at]) => Math.hypot(at[0] - x, at[1] - y) > 2.5));
    const gaps = poses.flatMap(([[x, y]], index) => poses.slice(0, index).map(([at]) => Math.hypot(at[0] - x, at[1] - y)));
    const actions = new Set(poses.map(([, action]) => action)).size;
    return actions + 2 * isStale + Math.min(...gaps, 3) + interned[heatMap].levels.replaceAll("0", "").length / 50;
  });
  await page.locator("#agent").selectOption({ index: tracks.length - 1 });
  await seek(page, time / 1000);
});
await browser.close();
