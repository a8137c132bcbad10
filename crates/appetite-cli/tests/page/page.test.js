// The page, as a designer uses it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { appetite, film, launch, seek } from "./browser.js";

const DEMOS = appetite("run", "--help").split("one of the demos:")[1].split("Options:")[0].match(/(?<=^ +)[a-z-]+(?= {2})/gm);

const MARKUP = `<img src=x onerror="alert(1)"><!--<script>'&amp;`;
const CLOSER = `</script><script>alert(2)</script>/* data */`;

/** Two agents with no map, whose wish swings to and fro so fast that they dither. */
const HOSTILE = {
  "hostile.toml": `
    name = '${CLOSER}'
    noun = ${JSON.stringify(MARKUP)}
    agents.fickle = { brain = "fickle.toml", count = 2 }
    inputs.wish = { start = [0, 1], per_second = 1.5, wrap = true }
    steps.wait = {}
    counters.${JSON.stringify(MARKUP)} = { step = "wait" }`,
  "fickle.toml": `
    name = ${JSON.stringify(MARKUP)}
    decide.interval = 0
    inputs.wish = [0, 1]
    [actions.${JSON.stringify(MARKUP)}]
    consider.${JSON.stringify(MARKUP)} = { input = "wish" }
    steps = ["wait"]
    meta.color = "teal"
    [actions."a\\u202eb\\u0007\\n"]
    weight = 0.5
    steps = ["wait"]
    meta.color = "red;background:url(stolen.png)</script>"
    [actions.${"W".repeat(5000)}]
    weight = 0.1
    steps = ["wait"]
    meta.color = "url(stolen.png)"`,
};

describe("the page", () => {
  let browser, village, hostile;
  before(async () => {
    for (const [name, text] of Object.entries(HOSTILE)) writeFileSync(name, text);
    village = film("village", "village", "--seconds", "200");
    hostile = film("hostile", "hostile.toml", "--seconds", "60");
    browser = await launch();
  });
  after(() => browser?.close());

  /** Lends an open page, and fails on any error, dialog or request. */
  async function visit({ address }, use, options = {}) {
    const page = await browser.newPage(options);
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => request.url() !== address && troubles.push(request.url()));
    page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
    try {
      await page.goto(address);
      assert.deepEqual(troubles, []);
      await use(page);
      assert.deepEqual(troubles, []);
    } finally {
      await page.close();
    }
  }

  const text = (page, selector) => page.locator(selector).textContent();
  const texts = (page, selector) => page.locator(selector).allTextContents();
  const clock = async (page) => parseFloat(await text(page, "#clock"));
  const drawn = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.toDataURL()).join());
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  /** How many pixels of some canvases have a color. */
  const pixels = (page, selector, color) =>
    page.locator(selector).evaluateAll((canvases, color) => {
      let count = 0;
      for (const canvas of canvases) {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        for (let at = 0; at < data.length; at += 4) count += [...color, 255].every((part, place) => data[at + place] === part);
      }
      return count;
    }, color);

  it("knows every demo", () => assert.ok(DEMOS.length >= 6 && DEMOS.includes("village"), String(DEMOS)));

  for (const demo of DEMOS) {
    it(`replays ${demo}, with the figures of its report`, async () => {
      const run = film(`demo-${demo}`, demo, "--seconds", "60");
      await visit(run, async (page) => {
        const actions = Object.entries(run.report.actions);
        assert.deepEqual(await texts(page, "#actions td:nth-child(1)"), actions.map(([name]) => name));
        assert.deepEqual(await texts(page, "#actions td:nth-child(4)"), actions.map(([, it]) => it.starts.toLocaleString("en")));
        assert.deepEqual(await texts(page, "#facts td:first-child"), Object.keys(run.report.facts));
        const maps = new Set();
        for (const seconds of [0, 15, 30, 45, 60]) {
          await seek(page, seconds);
          maps.add(await drawn(page, "#map"));
          assert.match(await text(page, "#why"), /wins|goes on|ties|drawn|Nothing/);
        }
        assert.ok(maps.size > 1);
      });
    });
  }

  it("shows each of the choices in the terminal's diary, at its time", () =>
    visit(village, async (page) => {
      const diary = appetite("run", "village", "--seconds", "200").split("ended\n").at(-1);
      const choices = [...diary.matchAll(/^ +([\d.]+) s [-\d. ]+ ([a-z_]+) +([\d.]+) /gm)];
      assert.ok(choices.length >= 5, diary);
      for (const [, seconds, action, score] of choices) {
        await seek(page, Number(seconds));
        assert.equal(await text(page, "#doing .action"), action);
        assert.ok((await text(page, "#since")).startsWith(`Since ${seconds} s`));
        assert.ok(Math.abs((await text(page, ".running > .figure:not(.hint)")) - score) < 0.011);
      }
    }));

  it("draws the same map for the same time, and another for another", () =>
    visit(village, async (page) => {
      const [map, inputs] = [await drawn(page, "#map"), await texts(page, "#inputs .figure")];
      await seek(page, 50);
      assert.notEqual(await drawn(page, "#map"), map);
      assert.notDeepEqual(await texts(page, "#inputs .figure"), inputs);
      await seek(page, 0);
      assert.equal(await drawn(page, "#map"), map);
    }));

  it("plays at the speed that is set, pauses, and stops at the end", () =>
    visit(village, async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      const map = await drawn(page, "#map");
      await page.getByRole("button", { name: "Play" }).click();
      await page.clock.runFor(250);
      assert.equal(Math.round(await clock(page)), 1);
      assert.notEqual(await drawn(page, "#map"), map);
      await page.keyboard.press("+");
      await page.clock.runFor(250);
      assert.equal(Math.round(await clock(page)), 5);
      await page.keyboard.press("Space");
      await page.clock.runFor(250);
      assert.equal(Math.round(await clock(page)), 5);
      await seek(page, 199);
      await page.keyboard.press("Space");
      await page.clock.runFor(250);
      assert.deepEqual([await clock(page), await text(page, "#play")], [200, "Play"]);
    }));

  it("steps with the arrow keys", () =>
    visit(village, async (page) => {
      for (const [key, seconds] of [["ArrowLeft", 0], ["Shift+ArrowRight", 10], ["ArrowRight", 10.1], ["Shift+ArrowLeft", 0.1]]) {
        await page.keyboard.press(key);
        assert.equal(await clock(page), seconds, key);
      }
    }));

  it("selects an agent by key, menu, name and lane", () =>
    visit(village, async (page) => {
      const ways = [
        () => page.keyboard.press("ArrowDown"),
        () => page.locator("#agent").selectOption({ index: 2 }),
        () => page.locator("#timeline button").nth(3).click(),
        () => page.locator("#timeline canvas").nth(4).click(),
      ];
      const canvases = ["#map", "#scores canvas", "#inputs canvas"];
      for (const [place, select] of ways.entries()) {
        const before = await Promise.all(canvases.map((it) => drawn(page, it)));
        await select();
        assert.equal(await text(page, "#scores-title"), `Scores of villager ${place + 1}`);
        for (const [at, canvas] of canvases.entries()) assert.notEqual(await drawn(page, canvas), before[at], canvas);
      }
      assert.ok(Math.abs((await clock(page)) - 100) < 1, "the middle of a lane is the middle of the run");
    }));

  it("selects an agent on the map", () =>
    visit(village, async (page) => {
      await seek(page, 50);
      await page.locator("#agent").selectOption({ index: 1 });
      // The pointer shows where somebody stands.
      const position = await page.locator("#map").evaluate((map) => {
        const { left, top, width, height } = map.getBoundingClientRect();
        for (let y = 0; y < height; y += 8) {
          for (let x = 0; x < width; x += 8) {
            map.dispatchEvent(new PointerEvent("pointermove", { clientX: left + x, clientY: top + y }));
            if (map.style.cursor === "pointer") return { x, y: y + 2 };
          }
        }
      });
      await page.locator("#map").click({ position });
      const clicked = await page.locator("#agent").inputValue();
      await page.locator("#agent").selectOption({ index: 2 });
      await page.locator("#map").click({ position });
      assert.equal(await page.locator("#agent").inputValue(), clicked, "it is the same whoever was selected");
    }));

  it("marks dithers, and jumps to one", () =>
    visit(hostile, async (page) => {
      assert.ok((await pixels(page, "#timeline canvas", [0xd1, 0x2f, 0x3f])) > 0);
      const dithers = hostile.report.first_dithers.slice(0, 200);
      assert.equal(await page.locator("#dithers button").count(), dithers.length);
      const place = dithers.findLastIndex(({ agent }) => agent !== 0);
      const whole = await drawn(page, "#timeline canvas");
      await page.locator("#dithers button").nth(place).click();
      const { agent, events } = dithers[place];
      assert.equal(await clock(page), events[0].seconds);
      assert.ok((await page.locator("#agent").inputValue()).endsWith(` ${agent}`));
      assert.ok((await text(page, "#since")).endsWith(`ended: ${events[0].reason}.`));
      assert.notEqual(await drawn(page, "#timeline canvas"), whole);
    }));

  it("keeps hostile names as text", () =>
    visit(hostile, async (page) => {
      assert.equal(await text(page, "#world"), CLOSER);
      const names = await texts(page, "#actions td:first-child");
      assert.deepEqual(names, [MARKUP, "a\\u{202e}b\\u{7}\\n", `${"W".repeat(60)}…`]);
      await seek(page, 30);
      assert.equal(await page.locator("img, script").count(), 2);
      assert.doesNotMatch(await page.locator("main").textContent(), /\u202e/);
    }));

  it("takes `meta.color` only if it is a color", () =>
    visit(hostile, async (page) => {
      const colors = await page.locator("#actions .action").evaluateAll((all) => all.map((it) => it.style.getPropertyValue("--color")));
      assert.deepEqual(colors, ["#008080", "#4c82e0", "#e9b23c"]);
      assert.ok((await pixels(page, "#timeline canvas", [0, 128, 128])) > 0);
    }));

  it("fits a phone, whatever the names", async () => {
    for (const run of [village, hostile]) {
      await visit(run, async (page) => assert.equal(await overflow(page), 0), { viewport: { width: 360, height: 700 } });
    }
  });

  it("redraws when the light changes", () =>
    visit(village, async (page) => {
      const light = await drawn(page, "#map");
      await page.emulateMedia({ colorScheme: "dark" });
      await page.waitForFunction((light) => document.getElementById("map").toDataURL() !== light, light);
    }));

  it("says what it left out of a crowd, and opens after a single tick", () =>
    visit(film("crowd", "village", "--agents", "150", "--seconds", "0.001"), async (page) => {
      assert.deepEqual(await texts(page, "#omissions li"), [
        "100 of 150 agents are in the replay.",
        "16 of 150 agents have a timeline and scores.",
      ]);
      assert.equal(await page.locator("#timeline button").count(), 16);
    }));
});
