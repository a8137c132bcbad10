// The run that the page holds, and what held at any time in it.

import { byId } from "./dom.js";

/** @import { ActionIndex, Cone, Data, Entry, HeatMap, Shape, Decision } from "./data.js" */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
export const { overview, frames, tracks } = data;

const TEAM_COLORS = ["#1f6feb", "#f0482e", "#1a9e55", "#b45be0"];

const ACTIONS = overview.actions.map(({ name, color, usualColor }) => ({
  name,
  color: plainColor(color) ?? usualColor,
}));

/** For each track, the times at which its agent is first seen in a new run of an action, or in none. */
export const changes = tracks.map((track) => {
  const run = (/** @type {Decision} */ [, , doing]) => doing?.slice(0, 2).join();
  return track.filter((decision, index) => index === 0 || run(decision) !== run(track[index - 1])).map(([time]) => time);
});

/** The name and color of an action, or of doing nothing. @param {ActionIndex | null} index */
export function actionAt(index) {
  if (index === null) return { name: "(nothing)", color: "#b4b8c0" };
  return ACTIONS[index] ?? { name: "another action", color: "#757b86" };
}

/** @param {number} team */
export function teamAt(team) {
  return { name: `team ${team}`, color: TEAM_COLORS[team % TEAM_COLORS.length] };
}

/** @param {string} id */
export function agentName(id) {
  return `${overview.agent} ${id}`;
}

/** @param {string} id */
export function hasLane(id) {
  return overview.agentIds.indexOf(id) in tracks;
}

/** @param {Entry} entry */
export function textAt(entry) {
  return /** @type {string} */ (data.interned[entry]);
}

/** @param {Entry} entry */
export function shapeAt(entry) {
  return /** @type {Shape} */ (data.interned[entry]);
}

/** @param {Entry} entry */
export function coneAt(entry) {
  return /** @type {Cone} */ (data.interned[entry]);
}

/** @param {Entry} entry */
export function heatMapAt(entry) {
  return /** @type {HeatMap} */ (data.interned[entry]);
}

/**
 * The index of the last sample that is not after a time, or else of the first.
 * @param {[number, ...unknown[]][]} samples
 * @param {number} time
 */
export function indexAt(samples, time) {
  let [low, high] = [0, samples.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (samples[middle][0] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** @param {number} agent An index into `agentIds`. @param {number} time */
export function decisionAt(agent, time) {
  const track = tracks[agent] ?? [];
  return track.at(indexAt(track, time));
}

/**
 * What an agent runs, by the fresher of its frame and its decision.
 * @param {number} agent
 * @param {number} time
 */
export function runningAt(agent, time) {
  const [framed, , poses] = frames[indexAt(frames, time)];
  const [decision = -1, , doing] = decisionAt(agent, time) ?? [];
  return (decision > framed ? doing?.[0] : poses[agent]?.[1]) ?? null;
}

/** The agents that are not gone, each with its index in `agentIds`. @param {number} time */
export function presentAt(time) {
  const [, , poses] = frames[indexAt(frames, time)];
  return poses.flatMap((pose, agent) => (pose ? [{ agent, pose }] : []));
}

/**
 * A brain's `meta.color` as `#rrggbb`, if it is an opaque color. Nothing else reaches a style.
 * @param {string | null} text
 */
function plainColor(text) {
  const context = document.createElement("canvas").getContext("2d");
  if (!context || text === null) return null;
  context.fillStyle = "transparent";
  context.fillStyle = text;
  return /^#[0-9a-f]{6}$/.test(context.fillStyle) ? context.fillStyle : null;
}
