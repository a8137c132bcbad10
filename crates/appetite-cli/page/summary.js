// What holds for the whole run: the heading, the tables, the dithers, and what was left out.

import { bar, byId, colored, element, label } from "./dom.js";
import { counted, grouped, percent, seconds } from "./format.js";
import { zoomIn } from "./lanes.js";
import { pause, seek } from "./player.js";
import { actionAt, agentName, overview } from "./run.js";

/** @import { Action, Dither } from "./data.js" */

export function showSummary() {
  const { world, agent, agents, agentCount, length, seed, actions, facts, omissions } = overview;
  document.title = `${world} · Appetite`;
  byId("world").textContent = world;
  byId("about").append(element("bdi", "", counted(agentCount, agent, agents)), ` for ${grouped(length / 1000)} s, seed ${seed}`);
  byId("actions").append(...actions.map(actionRow));
  byId("facts").append(...facts.map(([name, amount]) => element("tr", "", element("td", "", name), element("td", "figure", amount))));
  byId("facts-card").hidden = facts.length === 0;
  byId("omissions").append(...omissions.map((sentence) => element("li", "", sentence)));
  byId("omissions-card").hidden = omissions.length === 0;
  showDithers();
}

/** @param {Action} action @param {number} place */
function actionRow({ share, starts, median, ends }, place) {
  const most = Math.max(...overview.actions.map((action) => action.share)) || 1;
  const row = element(
    "tr",
    "",
    element("td", "", label(actionAt(place))),
    element("td", "figure", percent(share)),
    element("td", "", bar(share / most)),
    element("td", "figure", grouped(starts)),
    element("td", "figure", median === null ? "–" : seconds(median)),
    element("td", "hint", ends),
  );
  return colored(row, actionAt(place).color);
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
  button.title = `It ended as ${reason}, and started again ${seconds(returned - left)} later.`;
  button.onclick = () => {
    pause();
    zoomIn();
    seek(left, overview.cast.indexOf(agent));
    byId("stage").scrollIntoView();
  };
  return button;
}
