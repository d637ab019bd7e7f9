// A step of a search: in a sentence, as marks on its board, and in counters.

import type { Label, Scene } from "../board/picture";
import { nameOf } from "../board/squares";
import type { Algorithm, Frame, Outline } from "../engine/calls";
import type { Square } from "../engine/reports";
import { counted, grouped, sentence } from "../ui/words";

export function narrate({ step, actions }: Frame, { grows_a_tree, view }: Algorithm, n: number): string {
  if (!step) return "Nothing has happened yet. Press Play, or go step by step.";
  const [from, to] = [step.from, step.to].map((square) => (square ? nameOf(square, n) : ""));
  const pairs = step.attacking_pairs === 0 ? "no attacking pair" : counted(step.attacking_pairs, "attacking pair");
  const attackers = (square: Square | null): number => (square ? (step.conflicts?.[square[1]] ?? 0) : 0);
  switch (step.action) {
    case "place":
      if (view === "strikes")
        return `Put a queen on ${to}. She strikes out ${counted(step.struck?.length ?? 0, "more square")}.`;
      if (grows_a_tree) return `Put a queen on ${to}, the next safe square of her row.`;
      return `Put a queen on ${to}, where ${attackers(step.to) === 0 ? "she is safe" : `she meets ${counted(attackers(step.to), "attacker")}`}.`;
    case "remove":
      return `Take back the queen on ${from}: with her there, the board cannot be finished.`;
    case "move":
      if (from === to) return `The queen on ${from} stays: no square of her row is better.`;
      return `Move the queen on ${from} to ${to}. That leaves ${pairs}.`;
    case "reject":
      return `Try the queen on ${from} on ${to}. That would be worse, and this time she stays.`;
    case "restart":
      return "The search has stalled. Take all the queens off, and start again.";
    case "start":
      return `${actions.start === 1 ? "Start" : "Stuck, so start again"} from this board, which has ${pairs}.`;
    case "candidate":
      return `Try board number ${grouped(step.step)}. It has ${pairs}.`;
    case "generation":
      return `Breed generation ${grouped(step.step)}. Its best board has ${pairs}.`;
  }
}

export function ending({ heights, is_cut, report }: Outline): string {
  if (is_cut) return `The search goes on, but the page keeps only its first ${grouped(heights.length)} steps.`;
  if (!report.reason) return "Solved!";
  return `${report.status === "undecided" ? "It gave up. " : ""}${sentence(report.reason)}`;
}

export function marksOf({ step, struck, conflicts }: Frame, { view }: Algorithm): Omit<Scene, "n"> {
  if (!step) return { conflicts, crosses: view === "strikes" ? struck : [] };
  const { from, to, action } = step;
  const row = (to ?? from)?.[0];
  const numbers: Label[] = [];
  if (row !== undefined) {
    step.conflicts?.forEach((count, column) => {
      if (column !== (to ?? from)?.[1] && column !== from?.[1])
        numbers.push({ square: [row, column], text: String(count) });
    });
  }
  const after = step.attacking_pairs > 0 ? (step.attacks_after ?? []) : [];
  const best = Math.min(...after.flat().filter((pairs) => pairs !== null));
  after.forEach((counts, row) =>
    counts.forEach((pairs, column) => {
      if (pairs !== null) numbers.push({ square: [row, column], text: String(pairs), heat: pairs === best ? 1 : 0 });
    }),
  );
  const isMove = from && to && from[1] !== to[1];
  return {
    conflicts,
    labels: numbers,
    targets: [to ?? from].filter((square) => square !== null),
    reasons: numbers.filter(({ heat }) => heat).map(({ square }) => square),
    crosses: view === "strikes" ? struck : action === "reject" && to ? [to] : [],
    ghosts: from && (action === "remove" || (action === "move" && isMove && view !== "moves")) ? [from] : [],
    arrow: isMove ? [from, to] : undefined,
  };
}

export const KEYS: Record<Algorithm["view"], string> = {
  candidates: "Lines join queens that attack each other.",
  conflicts: "A number says how many queens attack that square.",
  strikes: "A cross marks a square that is struck out.",
  moves: "A number says how many attacking pairs a move there would leave. The best are dashed.",
  tries: "Lines join queens that attack each other. A cross marks a move that was refused.",
  generations: "This is the best board of its generation.",
};

export function countersOf({ step, actions, squares_read }: Frame, algorithm: Algorithm): [string, number][] {
  const steps: [string, number] = ["Steps", step?.step ?? 0];
  const pairs: [string, number] = ["Attacking pairs", step?.attacking_pairs ?? 0];
  const restarts: [string, number] = ["Restarts", actions.restart ?? Math.max(0, (actions.start ?? 0) - 1)];
  const read: [string, number] = ["Squares weighed", squares_read];
  if (algorithm.grows_a_tree)
    return [steps, ["Queens placed", actions.place ?? 0], ["Taken back", actions.remove ?? 0]];
  if (algorithm.view === "candidates") return [steps, pairs];
  if (algorithm.view === "generations") return [steps, pairs, restarts];
  return [steps, pairs, restarts, algorithm.view === "tries" ? ["Moves refused", actions.reject ?? 0] : read];
}
