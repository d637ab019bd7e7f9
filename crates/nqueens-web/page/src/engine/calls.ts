// What crates/nqueens-web/src answers, and the messages between the page and a Worker.

import type { Ask, Ending, Message, Problem, Request, Square } from "./reports";

/** A larger board stays in the Worker that graded it. */
export const MAX_DRAWN = 100;

export interface Inspection {
  is_solved: boolean;
  attacking_pairs: number;
  conflicts: [Square, Square][];
  attacked: Square[];
}

export interface Algorithm {
  name: string;
  summary: string;
  view: "candidates" | "conflicts" | "strikes" | "moves" | "tries" | "generations";
  grows_a_tree: boolean;
  is_random: boolean;
  takes_puzzle: boolean;
  takes_start: boolean;
  settings: { name: string; help: string; is_switch: boolean }[];
}

export interface Outline {
  heights: number[];
  is_cut: boolean;
  report: Ending;
}

export type Action = "start" | "place" | "remove" | "move" | "reject" | "restart" | "candidate" | "generation";

export interface Step {
  step: number;
  action: Action;
  from: Square | null;
  to: Square | null;
  attacking_pairs: number;
  conflicts?: number[];
  struck?: Square[];
  attacks_after?: (number | null)[][];
}

export interface Frame {
  step: Step | null;
  queens: Square[];
  conflicts: [Square, Square][];
  struck: Square[];
  actions: Partial<Record<Action, number>>;
  squares_read: number;
}

/** For each `call`, its arguments and its answer. */
export interface Calls {
  run: [{ request: Request<Ask> }, null];
  inspect: [{ problem: Problem; queens: Square[] }, Inspection];
  algorithms: [object, Algorithm[]];
  record: [{ request: Request<"solve"> }, Outline];
  frame: [{ index: number }, Frame];
  total: [{ n: number; shards: [units: number, thirds: string][] }, string];
}

export interface Estimate {
  log10: number;
  relativeError: number;
}

export type Notice = Message & { level: "note" | "warning" };

/** What has happened in a call since the last news. */
export interface News {
  reports: unknown[];
  notices: Notice[];
  progress?: number;
  estimate?: Estimate;
}

export type Result = { Ok: unknown } | { Err: Message };
export type ToWorker = { module: WebAssembly.Module } | { call: object };
export type FromWorker = { news: News; result?: Result } | { crash: { panic: string | null } };
