// What agents see, remember and think of the ground, drawn on the map.

import { themed } from "./dom.js";
import { figure } from "./format.js";
import { actionAt, coneAt, decisionAt, heatMapAt } from "./run.js";

/** @import { Look, Point, Shape } from "./data.js" */
/** @import { Camera } from "./map.js" */

/** The digit of the best point, in base 36. */
const LEVELS = 35;
/** The rays that outline a cone, for each radian of it. */
const RAYS = 48;

/** The agent's grid, if it is choosing a point. Says what it has drawn. @param {Camera} camera @param {number} agent @param {number} time */
export function drawHeatMap({ context, scale, project }, agent, time) {
  const entry = decisionAt(agent, time)?.[9];
  if (entry === undefined || entry === null) return "";
  const { action, best, corner, spacing, columns, levels } = heatMapAt(entry);
  const side = spacing * scale;
  const gap = side > 8 ? 1 : 0;
  context.fillStyle = actionAt(action).color;
  for (const [index, digit] of [...levels].entries()) {
    if (digit === "0") continue;
    const [x, y] = project([corner[0] + (index % columns) * spacing, corner[1] + Math.floor(index / columns) * spacing]);
    context.globalAlpha = 0.05 + 0.75 * (parseInt(digit, 36) / LEVELS);
    context.fillRect(x - side / 2 + gap, y - side / 2 + gap, side - 2 * gap, side - 2 * gap);
  }
  context.globalAlpha = 1;
  return `Squares: the scores of ${actionAt(action).name}, up to ${figure(best)}.`;
}

/**
 * All that an agent would see: its cone and the circle round it, as far as the walls.
 * @param {Camera} camera
 * @param {Point} at
 * @param {Look} look
 * @param {Shape[]} shapes
 * @param {string} color
 * @param {boolean} isSelected
 */
export function drawCone({ context, scale, project }, at, [entry, [x, y]], shapes, color, isSelected) {
  const { range, angle, near } = coneAt(entry);
  const half = (angle * Math.PI) / 360;
  const middle = Math.atan2(y, x);
  context.beginPath();
  for (const [from, to, reach] of [[-half, half, range], [half, 2 * Math.PI - half, near]]) {
    const rays = Math.ceil((to - from) * RAYS);
    for (let ray = 0; rays > 0 && ray <= rays; ray++) {
      const turn = middle + from + ((to - from) * ray) / rays;
      context.lineTo(...project(castRay(at, [Math.cos(turn), Math.sin(turn)], reach, shapes)));
    }
  }
  context.closePath();
  context.fillStyle = context.strokeStyle = color;
  // The more of the map that a cone covers, the fainter it is.
  const share = (half * (range * scale) ** 2) / (context.canvas.clientWidth * context.canvas.clientHeight);
  const strength = 1 / Math.max(1, 12 * share);
  context.globalAlpha = Math.max(0.18 * strength, isSelected ? 0.06 : 0.015);
  context.fill();
  context.globalAlpha = isSelected ? 0.6 : 0.3 * strength;
  context.lineWidth = 1;
  context.stroke();
  context.globalAlpha = 1;
}

/** Where a ray meets a wall, leaves the floor, or ends. @param {Point} from @param {Point} way @param {number} reach @param {Shape[]} shapes @returns {Point} */
function castRay(from, way, reach, shapes) {
  for (const shape of shapes) {
    if (shape.kind !== "wall" && shape.kind !== "floor") continue;
    const [xs, ys] = [0, 1].map((axis) => [shape.from, shape.to].map((corner) => (corner[axis] - from[axis]) / way[axis]));
    const enters = Math.max(Math.min(...xs), Math.min(...ys));
    const leaves = Math.min(Math.max(...xs), Math.max(...ys));
    const stop = shape.kind === "wall" ? enters : leaves;
    if (enters <= leaves && stop >= 0) reach = Math.min(reach, stop);
  }
  return [from[0] + way[0] * reach, from[1] + way[1] * reach];
}

/**
 * A ring for each of an agent's memories, which fills with its awareness. One that is out of sight is dashed.
 * @param {Camera} camera
 * @param {number} agent
 * @param {number} time
 * @param {boolean} isSelected The others show only what they have lost sight of, and faintly.
 */
export function drawMemories({ context, project }, agent, time, isSelected) {
  for (const [at, awareness, isSeen] of decisionAt(agent, time)?.[8] ?? []) {
    if (isSeen && !isSelected) continue;
    const [x, y] = project(at);
    const radius = isSeen ? 16 : 8;
    context.strokeStyle = context.fillStyle = themed("ink");
    context.globalAlpha = isSelected ? 0.9 : 0.35;
    context.lineWidth = 1;
    context.setLineDash(isSeen ? [] : [2, 3]);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
    context.setLineDash([]);
    context.lineWidth = 2.5;
    context.beginPath();
    context.arc(x, y, radius, -Math.PI / 2, (2 * awareness - 0.5) * Math.PI);
    context.stroke();
    if (!isSeen) context.fillText("?", x, y + 0.5);
  }
  context.globalAlpha = 1;
}
