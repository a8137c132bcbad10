// The keyboard. Its keys work the replay, whichever control was clicked last.

import { clamp } from "./format.js";
import { changeSpeed, cursor, seek, toNextChange, toPreviousChange, toggle } from "./player.js";
import { tracks } from "./run.js";

const STEP = 100;
const LEAP = 10_000;

/** Whether the focus was last moved with Tab, by somebody who needs the keys to work the control too. */
let isTabbing = false;

export function startKeys() {
  addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
  addEventListener("keydown", press);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  isTabbing ||= key === "Tab";
  const command = commandFor(event);
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTabbing && keysOf(target).includes(key)) return;
  event.preventDefault();
  // Some browsers work a focused menu or button even so, as the key comes up.
  if (!isTabbing && target instanceof HTMLElement) target.blur();
  command();
}

/** The keys without which a control cannot be worked. @param {EventTarget | null} control */
function keysOf(control) {
  if (control instanceof HTMLSelectElement) return [" ", "ArrowUp", "ArrowDown"];
  return control instanceof HTMLButtonElement ? [" "] : [];
}

/** @param {KeyboardEvent} event */
function commandFor({ key, shiftKey }) {
  const step = shiftKey ? LEAP : STEP;
  const time = Math.round(cursor.time / STEP) * STEP;
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    " ": toggle,
    ArrowLeft: () => seek(time - step),
    ArrowRight: () => seek(time + step),
    ArrowUp: () => changeAgent(-1),
    ArrowDown: () => changeAgent(1),
    ",": toPreviousChange,
    ".": toNextChange,
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
  };
  return commands[key];
}

/** @param {number} steps */
function changeAgent(steps) {
  seek(cursor.time, clamp(cursor.agent + steps, 0, tracks.length - 1));
}
