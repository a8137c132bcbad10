// Makes pages with the command that `APPETITE` names, and opens them in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function appetite(...words) {
  return execFileSync(process.env.APPETITE, words, { encoding: "utf8" });
}

/** Runs a world. Gives the address of its page, and its report. */
export function film(name, ...flags) {
  const file = resolve(`${name}.html`);
  const report = JSON.parse(appetite("run", ...flags, "--report", file, "--json", "--dithers"));
  return { address: pathToFileURL(file).href, report };
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function seek(page, seconds) {
  return page.locator("#time").fill(String(Math.round(seconds * 1000)));
}
