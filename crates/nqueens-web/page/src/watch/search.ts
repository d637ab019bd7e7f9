// Which search a lane shows. The address has it as `hill-climbing,sideways:100`.

import { range } from "../board/squares";
import type { Algorithm } from "../engine/calls";
import type { Options, Request } from "../engine/reports";
import { type Position, problemOf, squaresOf } from "../play/position";
import { capital, spaced } from "../ui/words";

export interface Search {
  name: string;
  settings: Record<string, string>;
}

export function readSearch(text: string): Search {
  const [name = "", ...settings] = text.split(",");
  return { name, settings: Object.fromEntries(settings.map((setting) => setting.split(":") as [string, string])) };
}

export function writeSearch({ name, settings }: Search): string {
  const given = Object.entries(settings).filter(([, value]) => value !== "");
  return [name, ...given.map((setting) => setting.join(":"))].join(",");
}

/** For a newcomer. An algorithm that is not here goes by its name and the registry's summary. */
const INTRODUCTIONS: Partial<Record<string, [title: string, idea: string]>> = {
  product: [
    "Brute force: one queen a row",
    "Tries every board that has one queen in each row, until one is a solution.",
  ],
  "distinct-columns": [
    "Brute force: distinct columns",
    "Goes through the same boards, and drops those that repeat a column before it looks at diagonals.",
  ],
  permutations: ["Brute force: permutations", "Tries only the boards that have one queen in each row and each column."],
  itertools: ["Brute force: itertools", "Tries the same permutations, as a general library lists them."],
  backtrack: [
    "Backtracking",
    "Fills the rows from the top. At a dead end it takes the last queen back, and tries her next square.",
  ],
  "forward-checking": [
    "Forward checking",
    "Strikes out the squares that each queen attacks, and fills the row with the fewest left.",
  ],
  "dancing-links": ["Dancing links", "Fills whichever row or column has the fewest squares left."],
  "min-conflicts": [
    "Min-conflicts",
    "Puts all the queens down. Then it keeps moving an attacked one to the least attacked square of her row.",
  ],
  "hill-climbing": [
    "Hill climbing",
    "Always makes the move that leaves the fewest attacks, and starts again when no move helps.",
  ],
  annealing: ["Simulated annealing", "Tries random moves. It accepts a bad one now and then, and ever less often."],
  genetic: ["Genetic algorithm", "Breeds a population of boards, and lets the better ones have more children."],
};

export function introduce({ name, summary }: Algorithm): [title: string, idea: string] {
  return INTRODUCTIONS[name] ?? [capital(spaced(name)), `${summary}.`];
}

/** It throws if the algorithm cannot start from this position. */
export function requestFor(
  algorithm: Algorithm,
  { settings }: Search,
  start: Position,
  seed: string,
): Request<"solve"> {
  const unknown = Object.keys(settings).find((name) => !algorithm.settings.some((setting) => setting.name === name));
  if (unknown !== undefined) throw new Error(`This link is damaged: the algorithm has no setting “${unknown}”.`);
  // A recording is cut short by itself, so no brute force is too large for it.
  const options: Options = { ...settings, algorithm: algorithm.name, seed, force: true };
  const problem = problemOf(start);
  if (typeof problem === "number" || algorithm.takes_puzzle) return { ask: "solve", problem, options };
  const instead = "Start from an empty board, or choose an algorithm that backtracks.";
  if (!algorithm.takes_start) throw new Error(`A brute force starts only from an empty board. ${instead}`);
  if (start.givens.length + start.blocks.length > 0) {
    throw new Error(`This algorithm moves every queen, so it cannot keep to givens or blocks. ${instead}`);
  }
  const rows = range(start.n).map((row) => squaresOf(start, "queens").filter((queen) => queen[0] === row));
  const odd = rows.findIndex((row) => row.length !== 1);
  if (odd >= 0) {
    throw new Error(
      `This algorithm starts from one queen in each row, and row ${start.n - odd} has ${rows[odd]?.length || "none"}. ` +
        "Put them on the board in Play. They may attack each other.",
    );
  }
  return { ask: "solve", problem: start.n, options: { ...options, start: rows.flat().map(([, column]) => column) } };
}
