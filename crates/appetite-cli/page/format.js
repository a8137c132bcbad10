// Numbers for people.

/** `12.5 s`. @param {number} milliseconds */
export function seconds(milliseconds) {
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

/** `as of 12.0 s, 0.7 s ago`. @param {number} sampled @param {number} now */
export function asOf(sampled, now) {
  const age = seconds(now - sampled);
  return `as of ${seconds(sampled)}${age === seconds(0) ? "" : `, ${age} ago`}`;
}

/** `1,234.5`, with no decimals that it does not need. @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/** `1 dither`, `2,000 dithers`. @param {number} count @param {string} noun */
export function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** `12.5%`. @param {number} fraction */
export function percent(fraction) {
  return `${(fraction * 100).toFixed(1)}%`;
}

/** A score or an input, in about three digits. @param {number | null | undefined} value */
export function figure(value) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size !== 0 && (size < 0.0005 || size >= 1e6)) return value.toExponential(0);
  return value.toFixed(size > 0 && size < 0.01 ? 3 : size < 10 ? 2 : size < 100 ? 1 : 0);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
