// Where the viewer is in the run, and the controls that move it.

import { byId } from "./dom.js";
import { clamp, seconds } from "./format.js";
import { agentName, overview, tracks } from "./run.js";

const STEP = 100;
const LEAP = 10_000;

const playButton = byId("play");
const slider = byId("time", HTMLInputElement);
const speedMenu = byId("speed", HTMLSelectElement);
const agentMenu = byId("agent", HTMLSelectElement);

/** The time, and the selected agent's place in the cast. */
export const cursor = { time: 0, agent: 0 };

/** @type {(() => void)[]} */
const watchers = [];
/** The animation frame that is asked for, while it plays. @type {number | null} */
let playing = null;

/** Calls a function now, and whenever the cursor moves. @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

/** An agent that has no track cannot be selected. @param {number} time */
export function seek(time, agent = cursor.agent) {
  cursor.time = clamp(time, 0, overview.length);
  if (agent in tracks) cursor.agent = agent;
  for (const watcher of watchers) watcher();
}

export function pause() {
  if (playing !== null) cancelAnimationFrame(playing);
  playing = null;
  playButton.textContent = "Play";
}

export function startPlayer() {
  slider.max = String(overview.length);
  agentMenu.append(...tracks.map((_, agent) => new Option(agentName(overview.cast[agent]))));
  playButton.onclick = toggle;
  slider.oninput = () => seek(slider.valueAsNumber);
  agentMenu.onchange = () => seek(cursor.time, agentMenu.selectedIndex);
  addEventListener("keydown", press);
  pause();
  watch(() => {
    slider.valueAsNumber = cursor.time;
    slider.ariaValueText = byId("clock").textContent = seconds(cursor.time);
    agentMenu.selectedIndex = cursor.agent;
  });
}

function toggle() {
  if (playing !== null) return pause();
  if (cursor.time >= overview.length) seek(0);
  playButton.textContent = "Pause";
  let last = performance.now();
  const advance = () => {
    // A tab that was hidden goes on from where it was.
    const passed = Math.min(performance.now() - last, 250);
    last = performance.now();
    playing = requestAnimationFrame(advance);
    seek(cursor.time + passed * Number(speedMenu.value));
    if (cursor.time >= overview.length) pause();
  };
  playing = requestAnimationFrame(advance);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  // A menu's keys are its own, as is the space that presses a button.
  const isTaken = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;

  const step = event.shiftKey ? LEAP : STEP;
  const time = Math.round(cursor.time / STEP) * STEP;
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": toggle,
    ArrowLeft: () => seek(time - step),
    ArrowRight: () => seek(time + step),
    ArrowUp: () => seek(cursor.time, cursor.agent - 1),
    ArrowDown: () => seek(cursor.time, cursor.agent + 1),
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
  };
  if (commands[key]) event.preventDefault();
  commands[key]?.();
}

/** @param {number} steps */
function changeSpeed(steps) {
  speedMenu.selectedIndex = clamp(speedMenu.selectedIndex + steps, 0, speedMenu.length - 1);
}
