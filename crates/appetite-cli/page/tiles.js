// For a world with no map: a tile for each action, on which stand the agents that run it.

import { fitted, font, themed } from "./dom.js";
import { cursor } from "./player.js";
import { actionAt, presentAt, runningAt } from "./run.js";

/** @import { ActionIndex } from "./data.js" */
/** @import { Surface, Marker } from "./map.js" */

const GAP = 8;
const HEADING = 28;

/**
 * Draws the tiles, and says where the agents go.
 * @param {Surface} surface
 * @param {(ActionIndex | null)[]} actions
 * @returns {Marker[]}
 */
export function drawTiles({ context, width, height }, actions) {
  const columns = Math.ceil(Math.sqrt(actions.length));
  const down = (height + GAP) / Math.ceil(actions.length / columns);
  const present = presentAt(cursor.time);
  return actions.flatMap((action, index) => {
    const row = Math.floor(index / columns);
    const across = (width + GAP) / Math.min(columns, actions.length - row * columns);
    const left = (index % columns) * across;
    const top = row * down;
    const wide = across - GAP;
    const tall = down - GAP;
    const here = present.filter(({ agent }) => runningAt(agent, cursor.time) === action);
    const { name, color } = actionAt(action);
    context.beginPath();
    context.roundRect(left, top, wide, tall, 8);
    context.fillStyle = color;
    context.globalAlpha = here.length > 0 ? 0.22 : 0.07;
    context.fill();
    context.fillStyle = themed(here.length > 0 ? "ink" : "faint");
    context.globalAlpha = 1;
    context.font = font(14, 600);
    context.fillText(fitted(context, name, wide - GAP), left + wide / 2, top + HEADING / 2 + 4);

    const perRow = Math.ceil(Math.sqrt(here.length));
    const rows = Math.ceil(here.length / perRow);
    const spacing = Math.min(34, wide / perRow, (tall - HEADING) / rows);
    return here.map(({ agent, pose: [, , team] }, index) => ({
      agent,
      team,
      at: [
        left + wide / 2 + ((index % perRow) - (perRow - 1) / 2) * spacing,
        top + (tall + HEADING) / 2 + (Math.floor(index / perRow) - (rows - 1) / 2) * spacing,
      ],
    }));
  });
}
