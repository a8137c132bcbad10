// The replay: agents on the map or on the board, and a legend.

import { drawBoard } from "./board.js";
import { blank, byId, font, inkOn, label, themed } from "./dom.js";
import { asOf } from "./format.js";
import { drawMap, hasMap } from "./map.js";
import { cursor, seek, watch } from "./player.js";
import { actionAt, frames, overview, placeAt, runningAt, teamAt, tracks } from "./run.js";

/** @import { Token } from "./map.js" */

const RADIUS = 9;
const ELBOW_ROOM = 2 * RADIUS + 2;

export function startStage() {
  const canvas = byId("map", HTMLCanvasElement);
  byId("map-age").hidden = !hasMap;
  const poses = frames.flatMap(([, , poses]) => poses.filter((pose) => pose !== null));
  const run = tracks.flat().map(([, , doing]) => doing?.[0] ?? null);
  const actions = [...new Set([...overview.actions.keys(), ...poses.map(([, action]) => action), ...run])];
  const teams = [...new Set(poses.flatMap(([, , team]) => team ?? []))].sort((a, b) => a - b);
  byId("legend").append(
    ...actions.map((action) => label(actionAt(action))),
    ...teams.map((team) => label(teamAt(team), isSquare(team) ? "action team square" : "action team")),
  );

  /** @type {Token[]} */
  let tokens = [];
  watch(() => {
    const sheet = blank(canvas);
    tokens = hasMap ? spread(drawMap(sheet)) : drawBoard(sheet, actions);
    const height = (/** @type {Token} */ { agent }) => Number(agent in tracks) + Number(agent === cursor.agent);
    tokens.sort((a, b) => height(a) - height(b));
    for (const token of tokens) drawToken(sheet.pen, token);
    const [framed] = frames[placeAt(frames, cursor.time)];
    byId("map-age").textContent = `Map ${asOf(framed, cursor.time)}`;
  });

  /** @param {MouseEvent} event */
  const under = ({ offsetX, offsetY }) =>
    tokens.findLast(({ agent, at: [x, y] }) => agent in tracks && Math.hypot(x - offsetX, y - offsetY) < RADIUS + 4);
  canvas.onclick = (event) => seek(cursor.time, under(event)?.agent);
  canvas.onpointermove = (event) => (canvas.style.cursor = under(event) ? "pointer" : "");
}

/** Nudges apart the numbered agents that would hide one another. @param {Token[]} tokens */
function spread(tokens) {
  const numbered = tokens.filter(({ agent }) => agent in tracks);
  // Those on the very same spot each need a way of their own to go.
  for (const { agent, at } of numbered) {
    at[0] += Math.cos(agent * 2.4) / 2;
    at[1] += Math.sin(agent * 2.4) / 2;
  }
  for (let round = 0; round < 6; round++) {
    for (const [place, { at: one }] of numbered.entries()) {
      for (const { at: other } of numbered.slice(place + 1)) {
        const gap = [other[0] - one[0], other[1] - one[1]];
        const push = Math.max(0, ELBOW_ROOM / (Math.hypot(...gap) || 1) - 1) / 2;
        for (const axis of [0, 1]) {
          one[axis] -= gap[axis] * push;
          other[axis] += gap[axis] * push;
        }
      }
    }
  }
  return tokens;
}

/** An agent with no track is a small dot. @param {CanvasRenderingContext2D} pen @param {Token} token */
function drawToken(pen, { agent, at: [x, y], team }) {
  const { color } = actionAt(runningAt(agent, cursor.time));
  const radius = agent in tracks ? RADIUS : RADIUS / 2;
  /** @param {number} border @param {string} fill */
  const layer = (border, fill) => {
    const half = radius + border;
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, isSquare(team) ? border + 2 : half);
    pen.fillStyle = fill;
    pen.fill();
  };
  const edge = team === null ? 1 : 3;
  if (agent === cursor.agent) {
    layer(edge + 3.5, themed("ink"));
    layer(edge + 1.5, themed("card"));
  }
  if (team !== null) layer(edge, teamAt(team).color);
  layer(1, themed("card"));
  layer(0, color);
  if (agent in tracks) {
    [pen.fillStyle, pen.font] = [inkOn(color), font(11, 700)];
    pen.fillText(overview.cast[agent], x, y + 0.5, 2 * radius - 2);
  }
}

/** Actions have colors too, so teams also differ in shape. @param {number | null} team */
function isSquare(team) {
  return team !== null && team % 2 === 1;
}
