// What the selected agent is doing at the cursor, and why.

import { bar, byId, colored, element, label } from "./dom.js";
import { asOf, figure, seconds } from "./format.js";
import { cursor, watch } from "./player.js";
import { actionAt, agentName, textAt, decisionAt } from "./run.js";

/** @import { Option, Decision } from "./data.js" */

export function startAgentPanel() {
  /** @type {Decision | undefined} */
  let shown;
  watch(() => {
    const decision = decisionAt(cursor.agent, cursor.time);
    byId("decision").hidden = byId("brain").hidden = !decision;
    byId("no-lane").hidden = Boolean(decision);
    byId("no-lane-agent").textContent = agentName(cursor.id);
    if (!decision) return;
    if (decision !== shown) showDecision(decision);
    shown = decision;
    byId("decision-age").textContent = `Scores ${asOf(decision[0], cursor.time)}`;
  });
}

/** @param {Decision} decision */
function showDecision([, brain, doing, lastEnd, summary, isSettled, , options]) {
  byId("brain").replaceChildren("brain ", element("bdi", "", textAt(brain)));
  const [running = null, since, step = null] = doing ?? [];
  const hint = step === null ? "" : `step: ${textAt(step)}`;
  byId("doing").replaceChildren(label(actionAt(running)), element("span", "hint", hint));

  const began = since === undefined ? "No action is running." : `Since ${seconds(since)}.`;
  const ended = lastEnd && [" Before that, ", element("bdi", "", actionAt(lastEnd[0]).name), ` ended: ${textAt(lastEnd[1])}.`];
  byId("since").replaceChildren(began, ...(ended ?? []));
  byId("why").textContent = textAt(summary) + (isSettled ? "" : " It has yet to act on this.");

  const standing = (/** @type {Option} */ [action, , , because]) => (action === running ? 2 : Number(because === null));
  const ranked = [...options].sort((a, b) => standing(b) - standing(a) || (b[2] ?? 0) - (a[2] ?? 0));
  const most = Math.max(1, ...options.map(([, , score]) => score ?? 0));
  byId("options").replaceChildren(...ranked.map((option) => optionRow(option, option[0] === running, most)));
}

/** @param {Option} option @param {boolean} isRunning @param {number} most */
function optionRow([action, target, score, because, weight, priority, considerations], isRunning, most) {
  const name = label(actionAt(action));
  if (target !== null) name.append(" ", element("bdi", "hint", textAt(target)));
  if (priority) name.append(" ", element("span", "hint", `priority ${priority}`));
  const row = element("div", "option", name, bar((score ?? 0) / most), element("span", "figure", figure(score)));
  row.classList.toggle("running", isRunning);
  row.classList.toggle("blocked", because !== null);
  if (because !== null) row.append(element("span", "hint detail whole", textAt(because)));
  if (because === null || isRunning) {
    for (const [entry, value, part] of considerations) {
      row.append(...factor(part, element("bdi", "", textAt(entry)), ` at ${figure(value)}`));
    }
    // With no considerations, the weight is the score itself.
    if (weight !== 1 && considerations.length > 0) row.append(...factor(weight, "weight"));
  }
  return colored(row, actionAt(action).color);
}

/** One of the numbers that make up a score. @param {number | null} part @param {(Node | string)[]} name */
function factor(part, ...name) {
  return [element("span", "hint detail", ...name), bar(part ?? 0), element("span", "hint figure", figure(part))];
}
