// What holds for the whole run: the heading, the tables, churn, the dithers, and what was left out.

import { bar, byId, colored, element, label } from "./dom.js";
import { counted, grouped, percent, seconds } from "./format.js";
import { zoomIn } from "./lanes.js";
import { stopAt } from "./player.js";
import { actionAt, agentName, hasLane, overview } from "./run.js";

/** @import { Action, ActionIndex, Churn, Dither } from "./data.js" */

export function showSummary() {
  const { world, agent, agents, agentCount, length, seed, facts, omissions } = overview;
  document.title = `${world} · Appetite`;
  byId("world").textContent = world;
  byId("about").append(element("bdi", "", counted(agentCount, agent, agents)), ` for ${grouped(length / 1000)} s, seed ${seed}`);
  showShares();
  byId("facts").append(...facts.map(([name, amount]) => element("tr", "", element("td", "", name), element("td", "figure", amount))));
  byId("facts-card").hidden = facts.length === 0;
  byId("omissions").append(...omissions.map((sentence) => element("li", "", sentence)));
  byId("omissions-card").hidden = omissions.length === 0;
  showChurn();
  showDithers();
}

function showShares() {
  const { actions, othersShare, nothingShare } = overview;
  const most = Math.max(...actions.map((action) => action.share), othersShare ?? 0, nothingShare) || 1;
  /** @param {ActionIndex | null} index @param {number} share @param {string[]} runs */
  const addRow = (index, share, [starts = "", median = "", ends = ""] = []) => {
    const row = element(
      "tr",
      "",
      element("td", "", label(actionAt(index))),
      element("td", "figure", percent(share)),
      element("td", "", bar(share / most)),
      element("td", "figure", starts),
      element("td", "figure", median),
      element("td", "hint", ends),
    );
    byId("actions").append(colored(row, actionAt(index).color));
  };
  for (const [index, action] of actions.entries()) addRow(index, action.share, runsOf(action));
  if (othersShare !== null) addRow(actions.length, othersShare);
  addRow(null, nothingShare);
}

/** @param {Action} action */
function runsOf({ starts, median, ends }) {
  return [grouped(starts), median === null ? "–" : seconds(median), ends];
}

function showChurn() {
  const { startsPerMinute, churn } = overview;
  const verdict = churn.length === 0 ? "Nobody kept swapping targets, and no action kept ending at once." : "Click an example to see it.";
  byId("churn-about").append(element("bdi", "", startsPerMinute ?? ""), ` ${verdict}`);
  byId("churn-verdict").hidden = churn.length === 0;
  byId("churn").append(...churn.map(churnButton));
}

/** @param {Churn} churn */
function churnButton({ what, example, help, agent, from }) {
  const noLane = hasLane(agent) ? "" : " (no lane)";
  const button = element("button", "", element("span", "", what), element("span", "example", `At worst, ${example}${noLane}`), element("span", "hint", help));
  button.onclick = () => goTo(from, agent);
  return button;
}

/** @param {number} time @param {string} agent */
function goTo(time, agent) {
  zoomIn();
  stopAt(time, agent);
  byId("replay").scrollIntoView();
}

function showDithers() {
  const { ditherCount, dithers } = overview;
  const starts = counted(overview.starts, "start");
  if (ditherCount === 0) {
    byId("verdict").textContent = `No dithers in ${starts}`;
    byId("dithers-about").textContent = "Nobody went back on a choice within a second.";
    return;
  }
  const verdict = ` ${counted(ditherCount, "dither")} in ${starts} (${percent(ditherCount / overview.starts)})`;
  byId("verdict").append(element("span", "dither-mark", "▼"), verdict);
  const meaning = "Going back on a choice within a second. If there are many, try more commitment, or a hold.";
  const listed = dithers.length < ditherCount ? `Only the first ${dithers.length} are listed and marked. ` : "";
  byId("dithers-about").textContent = `${meaning} ${listed}Click one to see it.`;
  byId("dithers").append(...dithers.map(ditherButton));
}

/** @param {Dither} dither */
function ditherButton({ agent, left, returned, reason, actions }) {
  const button = element(
    "button",
    "",
    element("span", "figure", seconds(left)),
    element("bdi", "hint", agentName(agent)),
    ...actions.flatMap((action) => [element("span", "hint", "→"), label(actionAt(action))]).slice(1),
  );
  if (!hasLane(agent)) button.append(element("span", "hint", "(no lane)"));
  button.title = `It ended as ${reason}, and started again ${seconds(returned - left)} later.`;
  button.onclick = () => goTo(left, agent);
  return button;
}
