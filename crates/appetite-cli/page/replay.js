// The replay: agents on the map or on tiles, and a legend.

import { drawTiles } from "./tiles.js";
import { blank, byId, font, inkOn, label, themed } from "./dom.js";
import { asOf } from "./format.js";
import { drawMap, hasMap, hasSenses } from "./map.js";
import { cursor, seek, watch } from "./player.js";
import { actionAt, frames, overview, indexAt, runningAt, teamAt, tracks } from "./run.js";

/** @import { Marker } from "./map.js" */

const RADIUS = 9;
const SPACING = 2 * RADIUS + 2;

export function startReplay() {
  const canvas = byId("map", HTMLCanvasElement);
  byId("map-age").hidden = !hasMap;
  byId("senses").hidden = !hasSenses;
  const poses = frames.flatMap(([, , poses]) => poses.filter((pose) => pose !== null));
  const run = tracks.flat().map(([, , doing]) => doing?.[0] ?? null);
  const actions = [...new Set([...overview.actions.keys(), ...poses.map(([, action]) => action), ...run])];
  const teams = [...new Set(poses.flatMap(([, , team]) => team ?? []))].sort((a, b) => a - b);
  byId("legend").append(
    ...actions.map((action) => label(actionAt(action))),
    ...teams.map((team) => label(teamAt(team), isSquare(team) ? "action team square" : "action team")),
  );

  /** @type {Marker[]} */
  let markers = [];
  watch(() => {
    const surface = blank(canvas);
    markers = hasMap ? spread(drawMap(surface)) : drawTiles(surface, actions);
    const height = (/** @type {Marker} */ { agent }) => Number(agent in tracks) + Number(agent === cursor.agent);
    markers.sort((a, b) => height(a) - height(b));
    for (const marker of markers) drawMarker(surface.context, marker);
    const [framed] = frames[indexAt(frames, cursor.time)];
    byId("map-age").textContent = `Map ${asOf(framed, cursor.time)}`;
  });

  /** @param {MouseEvent} event */
  const under = ({ offsetX, offsetY }) =>
    markers.findLast(({ agent, at: [x, y] }) => agent in tracks && Math.hypot(x - offsetX, y - offsetY) < RADIUS + 4);
  canvas.onclick = (event) => seek(cursor.time, under(event)?.agent);
  canvas.onpointermove = (event) => (canvas.style.cursor = under(event) ? "pointer" : "");
}

/** Nudges apart the numbered agents that would hide one another. @param {Marker[]} markers */
function spread(markers) {
  const numbered = markers.filter(({ agent }) => agent in tracks);
  // Agents on the very same spot each need their own direction to move in.
  for (const { agent, at } of numbered) {
    at[0] += Math.cos(agent * 2.4) / 2;
    at[1] += Math.sin(agent * 2.4) / 2;
  }
  for (let round = 0; round < 6; round++) {
    for (const [index, { at: one }] of numbered.entries()) {
      for (const { at: other } of numbered.slice(index + 1)) {
        const gap = [other[0] - one[0], other[1] - one[1]];
        const push = Math.max(0, SPACING / (Math.hypot(...gap) || 1) - 1) / 2;
        for (const axis of [0, 1]) {
          one[axis] -= gap[axis] * push;
          other[axis] += gap[axis] * push;
        }
      }
    }
  }
  return markers;
}

/** An agent with no track is a small dot. @param {CanvasRenderingContext2D} context @param {Marker} marker */
function drawMarker(context, { agent, at: [x, y], team }) {
  const { color } = actionAt(runningAt(agent, cursor.time));
  const radius = agent in tracks ? RADIUS : RADIUS / 2;
  /** @param {number} border @param {string} fill */
  const layer = (border, fill) => {
    const half = radius + border;
    context.beginPath();
    context.roundRect(x - half, y - half, 2 * half, 2 * half, isSquare(team) ? border + 2 : half);
    context.fillStyle = fill;
    context.fill();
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
    context.fillStyle = inkOn(color);
    context.font = font(11, 700);
    context.fillText(overview.agentIds[agent], x, y + 0.5, 2 * radius - 2);
  }
}

/** Actions have colors too, so teams also differ in shape. @param {number | null} team */
function isSquare(team) {
  return team !== null && team % 2 === 1;
}
