// Making elements and painting canvases. Text only ever goes in as text nodes, so no name can become markup.

import { clamp } from "./format.js";

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no fitting #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @template {HTMLElement} T @param {T} made @param {string} color */
export function colored(made, color) {
  made.style.setProperty("--color", color);
  return made;
}

/** A name after a dot of its color. @param {{name: string, color: string}} named */
export function label({ name, color }, classes = "action") {
  const made = colored(element("span", classes, element("bdi", "", name)), color);
  made.title = name;
  return made;
}

/** A bar in its parent's color. @param {number} fraction */
export function bar(fraction) {
  const made = element("span", "bar");
  made.style.setProperty("--part", `${clamp(fraction, 0, 1) * 100}%`);
  return made;
}

/** One of the style sheet's colors, as it is in the present light or dark. @param {string} name */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Clears a canvas, and makes it as sharp as the screen. @param {HTMLCanvasElement} canvas */
export function blank(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = font(12);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  return { context, width, height };
}

/** @param {number} size */
export function font(size, weight = 400) {
  return `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
}

/** As much of a text as fits. @param {CanvasRenderingContext2D} context @param {string} text @param {number} width */
export function fitted(context, text, width) {
  if (context.measureText(text).width <= width) return text;
  const letters = [...text];
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/** Black or white, whichever can be read on a color. @param {string} color As `#rrggbb`. */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#14161a" : "#ffffff";
}
