// Where the viewer is in the run, and the controls that move it.

import { byId } from "./dom.js";
import { clamp, seconds } from "./format.js";
import { agentName, changes, overview, tracks } from "./run.js";

const playButton = byId("play");
const previousButton = byId("previous");
const nextButton = byId("next");
const slider = byId("time", HTMLInputElement);
const speedMenu = byId("speed", HTMLSelectElement);
const agentMenu = byId("agent", HTMLSelectElement);

/** The time, and the selected agent: its index in `agentIds` (-1 if absent) and its id. */
export const cursor = { time: 0, agent: 0, id: overview.agentIds[0] ?? "" };

/** @type {(() => void)[]} */
const watchers = [];
/** The animation frame that is requested, while the replay plays. @type {number | null} */
let playing = null;

/** Calls a function now, and whenever the cursor moves. @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

/** Also selects the agent at an index of `agentIds`, if given. @param {number} time @param {number} [agent] */
export function seek(time, agent) {
  cursor.time = clamp(time, 0, overview.length);
  if (agent !== undefined) Object.assign(cursor, { agent, id: overview.agentIds[agent] });
  for (const watcher of watchers) watcher();
}

/** Stops at a moment of any agent, with or without a lane, ready to play on. @param {number} time @param {string} id */
export function stopAt(time, id) {
  pause();
  Object.assign(cursor, { agent: overview.agentIds.indexOf(id), id });
  seek(time);
  playButton.focus({ preventScroll: true });
}

function pause() {
  if (playing !== null) cancelAnimationFrame(playing);
  playing = null;
  playButton.textContent = "Play";
}

export function startPlayer() {
  slider.max = String(overview.length);
  agentMenu.append(...tracks.map((_, agent) => new Option(agentName(overview.agentIds[agent]))));
  playButton.onclick = toggle;
  slider.oninput = () => seek(slider.valueAsNumber);
  // The slider jumps to a finger at once, so it goes back if the finger turns out to scroll.
  slider.onpointerdown = () => {
    const { time } = cursor;
    slider.onpointercancel = () => seek(time);
  };
  agentMenu.onchange = () => seek(cursor.time, agentMenu.selectedIndex);
  previousButton.onclick = toPreviousChange;
  nextButton.onclick = toNextChange;
  pause();
  watch(() => {
    slider.valueAsNumber = cursor.time;
    slider.ariaValueText = byId("clock").textContent = seconds(cursor.time);
    agentMenu.selectedIndex = cursor.agent in tracks ? cursor.agent : -1;
    // A button that is `disabled` would lose the focus.
    previousButton.ariaDisabled = String(previousChange() === undefined);
    nextButton.ariaDisabled = String(nextChange() === undefined);
  });
}

export function toggle() {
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

export function toPreviousChange() {
  pause();
  seek(previousChange() ?? cursor.time);
}

export function toNextChange() {
  pause();
  seek(nextChange() ?? cursor.time);
}

function previousChange() {
  return changes[cursor.agent]?.findLast((time) => time < cursor.time);
}

function nextChange() {
  return changes[cursor.agent]?.find((time) => time > cursor.time);
}

/** @param {number} steps */
export function changeSpeed(steps) {
  speedMenu.selectedIndex = clamp(speedMenu.selectedIndex + steps, 0, speedMenu.length - 1);
}
