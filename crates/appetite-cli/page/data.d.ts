// What `src/run/page/data.rs` writes into the page. Times are in milliseconds, lengths in metres.
// Whatever there are thousands of is a tuple, to keep the page small.

export interface Data {
  overview: Overview;
  frames: Frame[];
  /** For the first of `agentIds`, in the same order. */
  tracks: Decision[][];
  interned: (string | Shape | Cone | HeatMap)[];
}

export interface Overview {
  world: string;
  agent: string;
  agents: string;
  agentCount: number;
  length: number;
  seed: string;
  /** The ids of the agents in the replay. */
  agentIds: string[];
  actions: Action[];
  /** The share of the actions that are not named, if there are any. */
  othersShare: number | null;
  nothingShare: number;
  inputs: { name: string; range: [number, number]; values: string[] }[];
  facts: [name: string, amount: string][];
  starts: number;
  /** A sentence. */
  startsPerMinute: string | null;
  churn: Churn[];
  ditherCount: number;
  dithers: Dither[];
  omissions: string[];
}

export interface Action {
  name: string;
  /** The action's `meta.color`, which may be any text. */
  color: string | null;
  /** Its color if `color` is none, as `#rrggbb`. */
  usualColor: string;
  share: number;
  starts: number;
  median: number | null;
  ends: string;
}

export interface Churn {
  what: string;
  example: string;
  help: string;
  /** Whose streak the example is, and when it begins. */
  agent: string;
  from: number;
}

export interface Dither {
  agent: string;
  left: number;
  returned: number;
  reason: string;
  /** From the action that the agent left, to the same action again. */
  actions: ActionIndex[];
}

/** An index into `Overview.actions`. One past the end stands for any action that is not there. */
export type ActionIndex = number;
/** An index into `Data.interned`. */
export type Entry = number;
export type Point = [x: number, y: number];

export type Shape =
  | { kind: "floor" | "wall" | "line"; from: Point; to: Point }
  | { kind: "place"; name: string; at: Point }
  | { kind: "hazard"; name: string; at: Point; reach: number };

export type Frame = [time: number, shapes: Entry[], poses: (Pose | null)[]];
export type Pose = [at: Point, action: ActionIndex | null, team: number | null, target: Point | null, look?: Look];
export type Look = [cone: Entry, facing: Point];

export interface Cone {
  range: number;
  /** The whole cone, in degrees. */
  angle: number;
  near: number;
}

/** The scores that one action gives the points of a grid. */
export interface HeatMap {
  action: ActionIndex;
  best: number;
  /** The first point, which has the lowest x and y. */
  corner: Point;
  spacing: number;
  columns: number;
  /** A digit for each point, row by row: from 0 if it is ruled out, to z for the best. */
  levels: string;
}

export type Decision = [
  time: number,
  brain: Entry,
  doing: [action: ActionIndex, since: number, step: Entry | null] | null,
  lastEnd: [action: ActionIndex, reason: Entry] | null,
  summary: Entry,
  /** Whether the agent runs the option that it would choose. */
  isSettled: 0 | 1,
  inputs: (number | null)[],
  options: Option[],
  memories: [at: Point, awareness: number, isSeen: 0 | 1][],
  heatMap: Entry | null,
];

export type Option = [
  action: ActionIndex,
  target: Entry | null,
  score: number | null,
  blockedBecause: Entry | null,
  weight: number | null,
  priority: number | null,
  considerations: [label: Entry, value: number | null, score: number | null][],
];
