// For a world with no map: a tile for each action, on which stand the agents that run it.

import { fitted, font, themed } from "./dom.js";
import { cursor } from "./player.js";
import { actionAt, presentAt, runningAt } from "./run.js";

/** @import { ActionPlace } from "./data.js" */
/** @import { Sheet, Token } from "./map.js" */

const GAP = 8;
const HEADING = 28;

/**
 * Draws the tiles, and says where the agents go.
 * @param {Sheet} sheet
 * @param {(ActionPlace | null)[]} actions
 * @returns {Token[]}
 */
export function drawBoard({ pen, width, height }, actions) {
  const columns = Math.ceil(Math.sqrt(actions.length));
  const down = (height + GAP) / Math.ceil(actions.length / columns);
  const present = presentAt(cursor.time);
  return actions.flatMap((action, place) => {
    const row = Math.floor(place / columns);
    const across = (width + GAP) / Math.min(columns, actions.length - row * columns);
    const [left, top, wide, tall] = [(place % columns) * across, row * down, across - GAP, down - GAP];
    const here = present.filter(({ agent }) => runningAt(agent, cursor.time) === action);
    const { name, color } = actionAt(action);
    pen.beginPath();
    pen.roundRect(left, top, wide, tall, 8);
    [pen.fillStyle, pen.globalAlpha] = [color, here.length > 0 ? 0.22 : 0.07];
    pen.fill();
    [pen.fillStyle, pen.globalAlpha, pen.font] = [themed(here.length > 0 ? "ink" : "faint"), 1, font(14, 600)];
    pen.fillText(fitted(pen, name, wide - GAP), left + wide / 2, top + HEADING / 2 + 4);

    const abreast = Math.ceil(Math.sqrt(here.length));
    const rows = Math.ceil(here.length / abreast);
    const spacing = Math.min(34, wide / abreast, (tall - HEADING) / rows);
    return here.map(({ agent, pose: [, , team] }, seat) => ({
      agent,
      team,
      at: [
        left + wide / 2 + ((seat % abreast) - (abreast - 1) / 2) * spacing,
        top + (tall + HEADING) / 2 + (Math.floor(seat / abreast) - (rows - 1) / 2) * spacing,
      ],
    }));
  });
}
