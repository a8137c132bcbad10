// Starts the page. `appetite run` joins all modules into one, so each import must be a single line,
// and no two modules may declare the same name.

import { startKeys } from "./keys.js";
import { startLanes } from "./lanes.js";
import { startAgentPanel } from "./agent.js";
import { cursor, seek, startPlayer } from "./player.js";
import { startReplay } from "./replay.js";
import { showSummary } from "./summary.js";

showSummary();
startPlayer();
startKeys();
startReplay();
startAgentPanel();
startLanes();

const redraw = () => seek(cursor.time);
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
