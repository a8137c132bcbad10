// The picture in the manual.

import { join } from "node:path";
import { film, launch, seek } from "./browser.js";

const { address } = film("picture", "village", "--seconds", "180");
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, colorScheme: "dark" });
await page.goto(address);
await seek(page, 60);
await page.locator("#time").blur();
const timeline = await page.locator("#timeline").boundingBox();
const clip = { x: 0, y: 0, width: 1200, height: timeline.y + timeline.height + 8 };
await page.screenshot({ path: join(process.env.APPETITE_PICTURES, "report.png"), fullPage: true, clip });
await browser.close();
