// Everything that is drawn against time: each agent's actions, and the selected one's scores and inputs.

import { blank, byId, element, inkOn, label, themed } from "./dom.js";
import { asOf, clamp, figure, grouped } from "./format.js";
import { cursor, seek, watch } from "./player.js";
import { actionAt, agentName, overview, indexAt, decisionAt, tracks } from "./run.js";

/** @import { Decision } from "./data.js" */
/** @import { Surface } from "./map.js" */
/**
 * @typedef {object} Lane
 * @property {HTMLElement} name
 * @property {(surface: Surface) => void} draw
 * @property {(decision: Decision) => number | null | undefined} [read] The figure at the lane's end.
 * @property {string[]} [values] The names that such figures stand for.
 * @property {number} [agent] The agent that a click on the lane selects.
 */

/** How far a finger moves sideways, in pixels, before that counts as a drag. */
const DRAG = 10;

const zoomMenu = byId("zoom", HTMLSelectElement);

/** The stretch of time that the lanes show. */
const view = { start: 0, length: overview.length };

export function startLanes() {
  for (const option of [...zoomMenu.options].slice(1)) {
    if (Number(option.value) >= overview.length) option.remove();
  }
  zoomMenu.onchange = () => seek(cursor.time);
  const timeline = mount("timeline", [...tracks.keys()].map(bandsLane));
  /** @type {ReturnType<typeof mount>[]} */
  let groups = [];
  let plotted = NaN;
  let drawn = "";
  watch(() => {
    if (plotted !== cursor.agent) groups = [timeline, ...mountPlots()];
    plotted = cursor.agent;
    followCursor();
    showAge();
    // Drawing takes long, and is the same wherever in the view the cursor is.
    const looks = [plotted, view.start, view.length, byId("plots").clientWidth, devicePixelRatio, themed("ink")].join();
    for (const group of groups) group.update(looks !== drawn);
    drawn = looks;
    byId("plots").style.setProperty("--cursor", String((cursor.time - view.start) / view.length));
  });
}

/** Zooms in on the cursor as far as it goes. */
export function zoomIn() {
  zoomMenu.selectedIndex = zoomMenu.length - 1;
}

/** The figures at the lanes' ends are of the last sample, which may be seconds old. */
function showAge() {
  const decision = decisionAt(cursor.agent, cursor.time);
  byId("agent-plots").hidden = !decision;
  if (decision) byId("scores-age").textContent = byId("inputs-age").textContent = `Figures ${asOf(decision[0], cursor.time)}`;
}

function followCursor() {
  const length = Math.min(Number(zoomMenu.value), overview.length);
  if (length === view.length && cursor.time >= view.start && cursor.time <= view.start + length) return;
  view.length = length;
  view.start = clamp(cursor.time - length / 4, 0, overview.length - length);
}

/** Puts lanes on the page, above an axis. @param {string} id @param {Lane[]} lanes */
function mount(id, lanes) {
  /** @type {Lane} */
  const axis = { name: element("span", ""), draw: drawAxis };
  const rows = [...lanes, axis].map((lane) => {
    const canvas = element("canvas", "");
    const value = element("span", "figure");
    seekByPointer(canvas, lane.agent);
    return { lane, canvas, value, row: element("div", lane === axis ? "lane axis" : "lane", lane.name, canvas, value) };
  });
  byId(id).replaceChildren(...rows.map(({ row }) => row));
  return {
    update(/** @type {boolean} */ mustDraw) {
      const decision = decisionAt(cursor.agent, cursor.time);
      for (const { lane, canvas, value } of rows) {
        if (mustDraw) lane.draw(blank(canvas));
        if (lane.read && decision) value.textContent = lane.values?.[lane.read(decision) ?? -1] ?? figure(lane.read(decision));
        if (lane.agent !== undefined) lane.name.ariaPressed = String(lane.agent === cursor.agent);
      }
    },
  };
}

/**
 * A mouse seeks as soon as it is pressed. A finger may be about to scroll, so it seeks by a tap or a sideways drag.
 * @param {HTMLCanvasElement} canvas
 * @param {number | undefined} agent
 */
function seekByPointer(canvas, agent) {
  let start = { x: 0, y: 0 };
  let isDragging = false;
  /** @param {MouseEvent} event */
  const follow = ({ offsetX }) => seek(view.start + clamp(offsetX / canvas.clientWidth, 0, 1) * view.length, agent);
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    start = { x: event.clientX, y: event.clientY };
    isDragging = event.pointerType === "mouse";
    if (isDragging) follow(event);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const sideways = Math.abs(event.clientX - start.x);
    isDragging ||= sideways > DRAG && sideways > 2 * Math.abs(event.clientY - start.y);
    if (isDragging) follow(event);
  };
  canvas.onclick = (event) => isDragging || follow(event);
}

function mountPlots() {
  const track = tracks[cursor.agent] ?? [];
  const options = track.flatMap(([, , , , , , , options]) => options);
  const most = options.reduce((most, [, , score]) => Math.max(most, score ?? 0), 0) || 1;
  const actions = [...new Set(options.map(([action]) => action))].sort((a, b) => a - b);
  const inputs = [...overview.inputs.keys()].filter((input) => track.some((decision) => decision[6][input] !== null));
  const name = agentName(cursor.id);
  byId("scores-title").textContent = `Scores of ${name}`;
  byId("scores-hint").textContent = `All from 0 to ${figure(most)}. Solid while the action runs.`;
  byId("inputs-title").textContent = `Inputs of ${name}`;
  return [mount("scores", actions.map((action) => scoreLane(action, most))), mount("inputs", inputs.map(inputLane))];
}

/** @param {number} agent @returns {Lane} */
function bandsLane(agent) {
  const id = overview.agentIds[agent];
  const name = element("button", "", agentName(id));
  name.onclick = () => seek(cursor.time, agent);
  const dithers = overview.dithers.filter((dither) => dither.agent === id);
  /** @param {Surface} surface */
  const draw = ({ context, width, height }) => {
    for (const { action, left, right } of bands(agent, width)) {
      const { name, color } = actionAt(action);
      context.fillStyle = action === null ? themed("floor") : color;
      context.fillRect(left, 3, right - left - (right - left > 4 ? 0.5 : 0), height - 5);
      if (action !== null && context.measureText(name).width + 8 < right - left) {
        context.fillStyle = inkOn(color);
        context.fillText(name, (left + right) / 2, height / 2 + 1);
      }
    }
    context.fillStyle = themed("alarm");
    context.strokeStyle = themed("card");
    context.lineWidth = 3;
    for (const { returned } of dithers) {
      const mark = new Path2D(`M ${across(returned, width)} 10 l -5 -9 h 10 z`);
      context.stroke(mark);
      context.fill(mark);
    }
  };
  return { name, draw, agent };
}

/** An agent's runs within the view. @param {number} agent @param {number} width */
function bands(agent, width) {
  /** @type {{action: number | null, since?: number, left: number, right: number}[]} */
  const found = [];
  for (const { decision, left, right } of stretches(agent, width)) {
    const [action = null, since] = decision[2] ?? [];
    const last = found.at(-1);
    if (last?.action === action && last.since === since) last.right = right;
    else found.push({ action, since, left, right });
  }
  return found;
}

/** @param {number} action @param {number} most @returns {Lane} */
function scoreLane(action, most) {
  /** @param {Decision} decision */
  const read = ([, , , , , , , options]) => options.find(([index]) => index === action)?.[2];
  const isSolid = (/** @type {Decision} */ [, , doing]) => doing?.[0] === action;
  const named = actionAt(action);
  return { name: label(named), read, draw: (surface) => plot(surface, read, [0, most], named.color, isSolid) };
}

/** @param {number} input @returns {Lane} */
function inputLane(input) {
  const { name: text, range, values } = overview.inputs[input];
  const name = element("span", "", text);
  name.title = `${text}, from ${range[0]} to ${range[1]}`;
  const read = (/** @type {Decision} */ [, , , , , , inputs]) => inputs[input];
  return { name, read, values, draw: (surface) => plot(surface, read, range, themed("faint"), () => false) };
}

/**
 * A value of the selected agent, held from each sample to the next.
 * @param {Surface} surface
 * @param {NonNullable<Lane["read"]>} read
 * @param {[number, number]} range
 * @param {string} color
 * @param {(decision: Decision) => boolean} isSolid
 */
function plot({ context, width, height }, read, [low, high], color, isSolid) {
  const line = new Path2D();
  const pale = new Path2D();
  const solid = new Path2D();
  const ground = height - 2;
  let isBroken = true;
  for (const { decision, left, right } of stretches(cursor.agent, width)) {
    const value = read(decision) ?? NaN;
    const y = ground - clamp((value - low) / (high - low), 0, 1) * (ground - 2);
    if (isBroken) line.moveTo(left, y);
    isBroken = Number.isNaN(y);
    line.lineTo(left, y);
    line.lineTo(right, y);
    // A held action runs on at a score of 0, and must still show as running.
    if (isSolid(decision)) solid.rect(left, height, right - left, (isBroken ? ground : y) - height);
    else pale.rect(left, y, right - left, ground - y);
  }
  context.fillStyle = themed("line");
  context.fillRect(0, ground, width, 1);
  context.fillStyle = context.strokeStyle = color;
  context.fill(solid);
  context.stroke(line);
  context.globalAlpha = 0.16;
  context.fill(pale);
}

/** An agent's decisions within the view, each with the pixels that it lasts for. @param {number} agent @param {number} width */
function stretches(agent, width) {
  const track = tracks[agent];
  const shown = track.slice(indexAt(track, view.start), indexAt(track, view.start + view.length) + 1);
  return shown.map((decision, index) => ({
    decision,
    left: Math.max(0, across(decision[0], width)),
    right: index + 1 < shown.length ? across(shown[index + 1][0], width) : width,
  }));
}

/** @param {number} time @param {number} width */
function across(time, width) {
  return ((time - view.start) / view.length) * width;
}

/** @param {Surface} surface */
function drawAxis({ context, width }) {
  const least = (view.length * 70) / Math.max(width, 70);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  context.fillStyle = themed("faint");
  for (let time = Math.ceil(view.start / step) * step; time <= view.start + view.length; time += step) {
    const x = across(time, width);
    const text = `${grouped(time / 1000)} s`;
    const half = context.measureText(text).width / 2;
    context.fillRect(Math.min(x, width - 1), 0, 1, 4);
    context.fillText(text, clamp(x, half, width - half), 13);
  }
}
