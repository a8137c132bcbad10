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

/** One cook, who has nothing to do after five seconds, and whose other actions are blocked. */
const LONG_CLAUSE = "hours_since_the_ovens_were_lit > 100 or hours_since_the_ovens_were_lit * 2 > 300";
const KITCHEN = {
  "kitchen.toml": `
    map = [20, 20]
    agents.cook.brain = "cook.toml"
    inputs.hours_since_the_ovens_were_lit = { start = 0, per_second = 1 }
    places.bakery = { kind = "food", at = [1, 1] }
    places.stall = { kind = "food", count = 2, at = [[5, 9], [5, 9]] }
    steps.wait = {}`,
  "cook.toml": `
    decide.interval = 0
    inputs.hours_since_the_ovens_were_lit = [0, 500]
    targets.food = {}
    groups = { awake = true, festive = false }
    [actions.shop]
    target = "food"
    consider.distance = { invert = true, range = [0, 40] }
    require = "hours_since_the_ovens_were_lit < 4.95"
    steps = ["wait"]
    [actions.dance]
    groups = ["awake", "festive"]
    steps = ["wait"]
    [actions.bake]
    when = "${LONG_CLAUSE}"
    steps = ["wait"]`,
};

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

describe("the page", () => {
  let browser, village, hostile, kitchen, long;
  before(async () => {
    for (const [name, text] of Object.entries({ ...HOSTILE, ...KITCHEN })) writeFileSync(name, text);
    village = film("village", "village", "--seconds", "200");
    hostile = film("hostile", "hostile.toml", "--seconds", "60");
    kitchen = film("kitchen", "kitchen.toml", "--seconds", "20");
    long = film("long", "village", "--seconds", "3600", "--agents", "50", "--seed", "7");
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

  /** Puts a finger on the middle of an element, moves it, and lifts it. */
  async function swipe(page, element, [right, down]) {
    await element.evaluate((it) => it.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = await element.boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const at = (part) => ({ x: x + width / 2 + right * part, y: y + height / 2 + down * part });
    const scrolled = await page.evaluate(() => scrollY);
    await touch("touchStart", at(0));
    for (let step = 1; step <= 20; step++) await touch("touchMove", at(step / 20));
    await touch("touchEnd");
    return scrolled;
  }

  /** Clicks a dither, and checks that the page shows its agent at the moment of leaving. */
  async function checkDither(page, report, index) {
    const { agent, events } = report.first_dithers[index];
    await page.locator("#dithers button").nth(index).click();
    assert.equal(await clock(page), events[0].seconds);
    assert.ok((await page.locator("#agent").inputValue()).endsWith(` ${agent}`));
    assert.ok((await text(page, "#since")).endsWith(`ended: ${events[0].reason}.`));
    assert.equal(await text(page, "#decision-age"), `Scores as of ${events[0].seconds.toFixed(1)} s`);
  }

  /** How many pixels of some canvases have a color. */
  const pixels = (page, selector, color) =>
    page.locator(selector).evaluateAll((canvases, color) => {
      let count = 0;
      for (const canvas of canvases) {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        for (let at = 0; at < data.length; at += 4) count += [...color, 255].every((part, index) => data[at + index] === part);
      }
      return count;
    }, color);

  it("knows every demo", () => assert.ok(DEMOS.length >= 6 && DEMOS.includes("village"), String(DEMOS)));

  for (const demo of DEMOS) {
    it(`replays ${demo}, with the figures of its report`, async () => {
      const run = film(`demo-${demo}`, demo, "--seconds", "60");
      await visit(run, async (page) => {
        const actions = Object.entries(run.report.actions);
        assert.deepEqual(await texts(page, "#actions td:nth-child(1)"), [...actions.map(([name]) => name), "(nothing)"]);
        assert.deepEqual(await texts(page, "#actions td:nth-child(4):not(:empty)"), actions.map(([, it]) => it.starts.toLocaleString("en")));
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

  it("draws a cone as far as a wall, a memory, and the scores of a grid, and names a named value", () => {
    writeFileSync("yard.toml", `
      map = [20, 20]
      agents.owl = { brain = "owl.toml", at = [0, 0], inputs.mood.start = "wary" }
      walls.fence = { x = 4, y = [-10, 10] }
      sounds.mouse = { radius = 20, at = [-8, -8] }
      steps.perch = {}`);
    writeFileSync("owl.toml", `
      inputs.mood.values = ["calm", "wary"]
      targets.mouse = { sight = { range = 9, angle = 60 }, forget = 2 }
      targets.spot = { grid = 2, within = 2.5 }
      actions.perch = { target = "spot", consider.distance = "falling", meta.color = "red" }`);
    return visit(film("yard", "yard.toml", "--seconds", "5"), async (page) => {
      const color = (x, y) =>
        page.locator("#map").evaluate((canvas, [x, y]) => {
          const scale = (canvas.height - 24) / 20;
          return [...canvas.getContext("2d").getImageData(canvas.width / 2 + x * scale, canvas.height / 2 - y * scale, 1, 1).data];
        }, [x, y]);
      const floor = await color(-7, 7);
      assert.notDeepEqual(await color(3.4, 0), floor, "in the cone");
      assert.deepEqual(await color(6, 0), floor, "behind the wall");
      assert.notDeepEqual(await color(-2, 0), floor, "a point in reach");
      assert.deepEqual(await color(-2, 2), floor, "a point out of reach");
      assert.notDeepEqual(await color(-7.6, -8), floor, "the memory");
      assert.match(await text(page, "#senses"), /the scores of perch, up to 1.00/);
      assert.equal(await text(page, ".running .action .hint"), "spot at 0, 0");
      assert.equal(await text(page, "#inputs .figure:not(:empty)"), "wary");
      await seek(page, 4);
      assert.deepEqual(await color(-7.6, -8), floor, "forgotten");
    });
  });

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
      const map = await drawn(page, "#map");
      const inputs = await texts(page, "#inputs .figure");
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
      for (const [index, select] of ways.entries()) {
        const before = await Promise.all(canvases.map((it) => drawn(page, it)));
        await select();
        assert.equal(await text(page, "#scores-title"), `Scores of villager ${index + 1}`);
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
      const index = dithers.findLastIndex(({ agent }) => agent !== 0);
      const whole = await drawn(page, "#timeline canvas");
      await checkDither(page, hostile.report, index);
      assert.notEqual(await drawn(page, "#timeline canvas"), whole);
    }));

  it("tells of churn, and jumps to its example", async () => {
    writeFileSync("barker.toml", `inputs.fuss = [0, 9]\nactions.wait.weight = 0.1\nactions.${JSON.stringify(MARKUP)} = { when = "fuss > 4", steps = ["bark"] }`);
    const agents = `agents.calm = { brain = "barker.toml", count = 120 }\nagents.fussy = { brain = "barker.toml", inputs.fuss.per_second = 1 }`;
    writeFileSync("kennel.toml", `${agents}\nsteps = { wait = {}, bark.seconds = 0.1 }`);
    const kennel = film("kennel", "kennel.toml", "--seconds", "10");
    await visit(kennel, async (page) => {
      assert.ok(await page.locator("#churn-verdict").isVisible());
      assert.ok((await text(page, "#churn button")).startsWith(`${MARKUP} ended at once`));
      await page.locator("#churn button").click();
      assert.equal(await clock(page), kennel.report.churn[0].worst.from);
      assert.ok((await text(page, "#doing")).includes(MARKUP));
    });
    await visit(village, async (page) => {
      assert.ok(await page.locator("#churn-verdict").isHidden());
      assert.ok((await text(page, "#churn-about")).startsWith(`${village.report.starts_per_minute.toFixed(1)} starts a minute`));
    });
  });

  it("shows the agent of a dither in a long run of many", () =>
    visit(long, async (page) => {
      const index = long.report.first_dithers.findIndex(({ agent }) => agent >= 16);
      assert.ok(index >= 0, "pick a seed in which one of the later villagers dithers");
      await checkDither(page, long.report, index);
    }));

  it("gives lanes to the agents that dither, and says when one has none", async () => {
    const run = film("fickle", "hostile.toml", "--seconds", "3", "--agents", "150");
    await visit(run, async (page) => {
      const rows = await texts(page, "#dithers button");
      const lacksLane = rows.map((row) => row.endsWith("(no lane)"));
      assert.equal(await page.locator("#timeline button").count(), 32);
      await checkDither(page, run.report, lacksLane.lastIndexOf(false));

      // One is on the map, and the other is not even there.
      const agents = run.report.first_dithers.slice(0, rows.length).map(({ agent }) => agent);
      for (const isWanted of [(agent) => agent < 50, (agent) => agent >= 100]) {
        const index = agents.findIndex((agent, index) => lacksLane[index] && isWanted(agent));
        await page.locator("#dithers button").nth(index).click();
        assert.ok((await page.locator("#agent-panel").innerText()).includes(`${MARKUP} ${agents[index]} has no lane`));
        for (const other of ["#doing", "#options", "#scores", "#inputs"]) assert.ok(await page.locator(other).isHidden(), other);
        await page.keyboard.press("ArrowDown");
        assert.ok(await page.locator("#no-lane").isHidden());
        assert.ok(await page.locator("#scores").isVisible());
      }
    });
  });

  it("says as of when its scores, inputs and map are", async () => {
    const run = film("slow", "kitchen.toml", "--seconds", "450");
    await visit(run, async (page) => {
      for (const [seconds, age] of [[80, "as of 80.0 s"], [80.1, "as of 80.0 s, 0.1 s ago"], [80.7, "as of 80.0 s, 0.7 s ago"]]) {
        await seek(page, seconds);
        assert.deepEqual(await texts(page, "#inputs .lane:not(.axis) .figure"), ["80.0"]);
        assert.deepEqual(await texts(page, "#decision-age, #scores-age, #inputs-age"), [`Scores ${age}`, `Figures ${age}`, `Figures ${age}`]);
      }
      assert.equal(await text(page, "#map-age"), "Map as of 80.6 s, 0.1 s ago");
    });
  });

  it("keeps the keys for the replay after a menu is used", () =>
    visit(village, async (page) => {
      const menus = () => page.locator("#speed, #zoom").evaluateAll((all) => all.map((it) => it.value));
      for (const menu of ["#speed", "#agent", "#zoom"]) {
        const use = async () => {
          await page.locator(menu).click();
          await page.keyboard.press("Escape");
          await page.locator(menu).selectOption({ index: 1 });
        };
        await seek(page, 10);
        await use();
        const chosen = await menus();
        await page.keyboard.press("ArrowRight");
        assert.equal(await clock(page), 10.1, menu);
        await use();
        const agent = await page.locator("#agent").evaluate((it) => it.selectedIndex);
        await page.keyboard.press("ArrowDown");
        assert.equal(await text(page, "#scores-title"), `Scores of villager ${agent + 1}`, menu);
        await use();
        await page.keyboard.press("Space");
        assert.equal(await text(page, "#play"), "Pause", menu);
        await page.keyboard.press("Space");
        assert.deepEqual(await menus(), chosen);
      }
    }));

  it("leaves a control its keys when it is reached with Tab", () =>
    visit(village, async (page) => {
      await page.locator("#previous").focus();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Space");
      assert.ok((await clock(page)) > 0);
      assert.equal(await text(page, "#play"), "Play");
      await page.keyboard.press("Tab");
      await page.keyboard.press("ArrowDown");
      assert.equal(await page.locator("#speed").inputValue(), "16");
      assert.equal(await page.locator("#agent").inputValue(), "villager 0");
    }));

  it("plays on from a dither with Space", () =>
    visit(hostile, async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      const dither = page.locator("#dithers button").first();
      const byKeyboard = async () => {
        await page.keyboard.press("Tab");
        await dither.press("Enter");
      };
      for (const choose of [() => dither.click(), byKeyboard]) {
        await choose();
        const left = await clock(page);
        await page.keyboard.press("Space");
        await page.clock.runFor(250);
        await page.keyboard.press("Space");
        assert.equal(Math.round((await clock(page)) - left), 1);
        assert.equal(await text(page, "#play"), "Play");
      }
    }));

  it("scrolls a phone from a lane or the slider, and keeps the time and the agent", async () => {
    for (const selector of ["#timeline canvas >> nth=3", "#scores canvas >> nth=0", "#time"]) {
      const scroll = async (page) => {
        const before = await swipe(page, page.locator(selector), [6, selector === "#time" ? -60 : -150]);
        await page.waitForFunction((before) => scrollY > before, before);
        assert.deepEqual([await clock(page), await page.locator("#agent").inputValue()], [0, "villager 0"], selector);
      };
      await visit(village, scroll, PHONE);
    }
  });

  it("seeks on a phone by a tap or a sideways drag", () =>
    visit(village, async (page) => {
      const lanes = page.locator("#timeline canvas");
      await lanes.nth(2).tap();
      assert.ok(Math.abs((await clock(page)) - 100) < 2);
      assert.equal(await page.locator("#agent").inputValue(), "villager 2");
      await swipe(page, lanes.nth(4), [(await lanes.nth(4).boundingBox()).width / 4, 5]);
      await page.waitForFunction(() => Math.abs(parseFloat(document.getElementById("clock").textContent) - 150) < 2);
      assert.equal(await page.locator("#agent").inputValue(), "villager 4");
      await swipe(page, page.locator("#time"), [-180, 5]);
      await page.waitForFunction(() => document.getElementById("clock").textContent === "0.0 s");
    }, PHONE));

  it("goes to the next and the previous change by button and by key", () =>
    visit(village, async (page) => {
      const diary = appetite("run", "village", "--seconds", "200").split("ended\n").at(-1);
      const starts = [...diary.matchAll(/^ +([\d.]+) s /gm)].map(([, seconds]) => Number(seconds));
      const [previous, next] = ["Previous change", "Next change"].map((name) => page.getByRole("button", { name }));
      assert.ok(await previous.isDisabled());
      for (const [go, index] of [
        [() => next.tap(), 1],
        [() => next.tap(), 2],
        [() => page.keyboard.press("."), 3],
        [() => previous.tap(), 2],
        [() => page.keyboard.press(","), 1],
      ]) {
        await go();
        assert.equal(await clock(page), starts[index]);
      }
      await seek(page, 200);
      assert.ok(await next.isDisabled());
    }, PHONE));

  it("has a share for doing nothing", () =>
    visit(kitchen, async (page) => {
      assert.deepEqual(await texts(page, "#actions td:nth-child(2)"), ["25.0%", "0.0%", "0.0%", "75.0%"]);
      assert.equal(await text(page, "#actions tr:last-child .action"), "(nothing)");
    }));

  it("gives each reason whole, and names the group that is off", () =>
    visit(kitchen, async (page) => {
      const reasons = await texts(page, "#options .whole");
      assert.ok(reasons.includes("its group `festive` is off"), String(reasons));
      assert.ok(reasons.some((reason) => reason.includes(LONG_CLAUSE)), String(reasons));
      const isCut = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
      assert.deepEqual(await page.locator("#options .detail, #options .action").evaluateAll(isCut), []);
    }, PHONE));

  it("calls a place what the map does", () =>
    visit(kitchen, async (page) => {
      assert.equal(await text(page, ".running .action"), "shop bakery");
      assert.match(await text(page, "#why"), /^shop \(bakery\) .* for shop \(stall [12]\)\.$/);
    }));

  it("keeps hostile names as text", () =>
    visit(hostile, async (page) => {
      assert.equal(await text(page, "#world"), CLOSER);
      const names = await texts(page, "#actions td:first-child");
      assert.deepEqual(names, [MARKUP, "a\\u{202e}b\\u{7}\\n", `${"W".repeat(60)}…`, "(nothing)"]);
      await seek(page, 30);
      assert.equal(await page.locator("img, script").count(), 2);
      assert.doesNotMatch(await page.locator("main").textContent(), /\u202e/);
    }));

  it("takes `meta.color` only if it is a color", () =>
    visit(hostile, async (page) => {
      const colors = await page.locator("#actions .action").evaluateAll((all) => all.map((it) => it.style.getPropertyValue("--color")));
      assert.deepEqual(colors, ["#008080", "#0072b2", "#e69f00", "#b4b8c0"]);
      assert.ok((await pixels(page, "#timeline canvas", [0, 128, 128])) > 0);
    }));

  it("fits a phone, whatever the names", async () => {
    for (const run of [village, hostile, kitchen]) {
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
