// The world from above, with y pointing up.

import { byId, fitted, themed } from "./dom.js";
import { grouped } from "./format.js";
import { cursor } from "./player.js";
import { actionAt, frames, indexAt, presentAt, runningAt, shapeAt, tracks } from "./run.js";
import { drawCone, drawHeatMap, drawMemories } from "./senses.js";

/** @import { Point, Shape } from "./data.js" */
/** @typedef {{context: CanvasRenderingContext2D, width: number, height: number}} Surface */
/** @typedef {{agent: number, at: Point, team: number | null}} Marker */
/** @typedef {{context: CanvasRenderingContext2D, scale: number, project: (at: Point) => Point}} Camera */

const LAYERS = ["floor", "hazard", "wall", "place", "line"];
const MARGIN = 12;
const TRAIL = 5000;
/** In metres a second. A faster agent was teleported, and is not interpolated. */
const FASTEST = 15;

export const hasMap = frames.some(([, shapes]) => shapes.length > 0);
const hasMemories = tracks.some((track) => track.some((decision) => decision[8].length > 0));
export const hasSenses = hasMap && (hasMemories || tracks.some((track) => track.some((decision) => decision[9] !== null)));
const bounds = findBounds();

/** Draws all but the agents, and says where they go. @param {Surface} surface @returns {Marker[]} */
export function drawMap({ context, width, height }) {
  const { left, right, bottom, top } = bounds;
  const scale = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (top - bottom));
  /** @type {Camera} */
  const camera = {
    context,
    scale,
    project: ([x, y]) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (bottom + top) / 2) * scale],
  };
  const index = indexAt(frames, cursor.time);
  const shapes = frames[index][1].map(shapeAt);
  shapes.sort((a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind));
  for (const shape of shapes.filter(({ kind }) => kind === "floor")) drawShape(camera, shape);
  const followed = presentAt(cursor.time).filter(({ agent }) => agent in tracks);
  const squares = drawHeatMap(camera, cursor.agent, cursor.time);
  byId("senses").textContent = `${hasMemories ? "Rings: what is remembered, and how surely. " : ""}${squares}`;
  for (const { agent, pose: [from, action, , , look] } of followed) {
    if (look) drawCone(camera, interpolate(from, index, agent), look, shapes, actionAt(action).color, agent === cursor.agent);
  }
  for (const shape of shapes.filter(({ kind }) => kind !== "floor")) drawShape(camera, shape);
  for (const shape of shapes) drawName(camera, shape);
  drawTrail(camera, index);
  for (const { agent } of followed) drawMemories(camera, agent, cursor.time, agent === cursor.agent);

  return presentAt(cursor.time).map(({ agent, pose: [from, action, team, target] }) => {
    const at = camera.project(interpolate(from, index, agent));
    if (target && action === runningAt(agent, cursor.time)) {
      const isSelected = agent === cursor.agent;
      context.setLineDash([4, 4]);
      stroke(context, [at, camera.project(target)], actionAt(action).color, isSelected ? 2 : 1.25);
      context.setLineDash([]);
    }
    return { agent, at, team };
  });
}

/** @param {CanvasRenderingContext2D} context @param {Point} at @param {number} radius @param {string} color */
function disc(context, [x, y], radius, color) {
  context.beginPath();
  context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points @param {string} color @param {number} width */
function stroke(context, points, color, width) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** Where an agent is between a frame and the next. @param {Point} from @param {number} index @param {number} agent @returns {Point} */
function interpolate(from, index, agent) {
  const [start] = frames[index];
  const [end = start, , poses] = frames.at(index + 1) ?? [];
  const to = poses?.[agent]?.[0];
  if (!to || isJump(from, to, end - start)) return from;
  const part = (cursor.time - start) / (end - start);
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}

/** @param {Point} from @param {Point} to @param {number} milliseconds */
function isJump(from, to, milliseconds) {
  // Over seconds, a straight line between two frames would lead through walls.
  return milliseconds > 2000 || Math.hypot(to[0] - from[0], to[1] - from[1]) > (FASTEST * milliseconds) / 1000;
}

/** Where the selected agent has just been. @param {Camera} camera @param {number} last */
function drawTrail({ context, project }, last) {
  for (let index = last; index > 0 && frames[index][0] > cursor.time - TRAIL; index--) {
    const [[start, , before], [end, , after]] = [frames[index - 1], frames[index]];
    const [from, to] = [before[cursor.agent], after[cursor.agent]];
    if (!from || !to || isJump(from[0], to[0], end - start)) break;
    context.globalAlpha = 0.6 * (1 - (cursor.time - end) / TRAIL);
    stroke(context, [project(from[0]), project(to[0])], actionAt(from[1]).color, 4);
  }
  context.globalAlpha = 1;
}

/** @param {Camera} camera @param {Shape} shape */
function drawShape(camera, shape) {
  const { context, scale, project } = camera;
  if (shape.kind === "hazard") {
    context.globalAlpha = 0.1;
    disc(context, project(shape.at), shape.reach * scale, themed("alarm"));
    context.globalAlpha = 1;
    disc(context, project(shape.at), 5, themed("alarm"));
  } else if (shape.kind === "place") {
    const [x, y] = project(shape.at);
    const half = shape.name ? 12 : 2;
    context.beginPath();
    context.roundRect(x - half, y - half, 2 * half, 2 * half, half / 2);
    context.fillStyle = themed("card");
    context.strokeStyle = themed("wall");
    context.lineWidth = 1.25;
    context.fill();
    context.stroke();
  } else if (shape.kind === "line") {
    stroke(context, [project(shape.from), project(shape.to)], themed("ink"), 1.5);
  } else {
    const [[left, bottom], [right, top]] = [project(shape.from), project(shape.to)];
    context.beginPath();
    context.roundRect(left, top, right - left, bottom - top, shape.kind === "floor" ? 6 : 2);
    context.fillStyle = themed(shape.kind);
    context.fill();
    if (shape.kind === "floor") drawRuler(camera, [left + 10, bottom - 10], right - left);
  }
}

/** @param {Camera} camera @param {Point} at @param {number} room */
function drawRuler({ context, scale }, [x, y], room) {
  const metres = 10 ** Math.floor(Math.log10(room / scale / 3));
  const end = x + metres * scale;
  stroke(context, [[x, y - 4], [x, y], [end, y], [end, y - 4]], themed("wall"), 1);
  context.fillStyle = themed("faint");
  context.textAlign = "left";
  context.fillText(`${grouped(metres)} m`, end + 6, y - 2);
  context.textAlign = "center";
}

/** @param {Camera} camera @param {Shape} shape */
function drawName({ context, project }, shape) {
  if (!("name" in shape)) return;
  const [x, y] = project(shape.at);
  context.fillStyle = themed(shape.kind === "hazard" ? "alarm" : "faint");
  context.fillText(fitted(context, shape.name, 120), x, y + 23);
}

/** The floors, or in a world with none, everything that was ever on the map. */
function findBounds() {
  const shapes = [...new Set(frames.flatMap(([, entries]) => entries))].map(shapeAt);
  const corners = (/** @type {Shape} */ shape) => ("at" in shape ? [shape.at] : [shape.from, shape.to]);
  const floors = shapes.filter((shape) => shape.kind === "floor");
  const agents = () => frames.flatMap(([, , poses]) => poses.flatMap((pose) => (pose ? [pose[0]] : [])));
  const points = floors.length > 0 ? floors.flatMap(corners) : shapes.flatMap(corners).concat(agents());
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const low = points.reduce((low, point) => Math.min(low, point[axis]), Infinity);
    const high = points.reduce((high, point) => Math.max(high, point[axis]), -Infinity);
    const padding = floors.length > 0 && high > low ? 0 : 1 + (high - low) / 12;
    return [low - padding, high + padding];
  });
  return { left, right, bottom, top };
}
