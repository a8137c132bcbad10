// The picture in the manual.

import { join } from "node:path";
import { film, launch, seek } from "./browser.js";

const { address } = film("picture", "skirmish", "--seconds", "60");
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, colorScheme: "dark" });
await page.goto(address);

// The moment with the most shots in the air, so that a retuned demo still makes a good picture.
const { frames, interned } = JSON.parse(await page.locator("#data").textContent());
const shots = ([, shapes]) => shapes.filter((entry) => interned[entry].kind === "line").length;
const [time] = frames.reduce((best, frame) => (shots(frame) > shots(best) ? frame : best));
await seek(page, time / 1000);
await page.locator("#time").blur();
const timeline = await page.locator("#timeline").boundingBox();
const clip = { x: 0, y: 0, width: 1200, height: timeline.y + timeline.height + 8 };
await page.screenshot({ path: join(process.env.APPETITE_PICTURES, "report.png"), fullPage: true, clip });
await browser.close();
