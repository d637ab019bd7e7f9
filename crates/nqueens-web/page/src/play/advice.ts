// The player's two questions, put to the toolkit: what next, and in how many ways?

import type { Scene } from "../board/picture";
import { nameOf, squareOf } from "../board/squares";
import { type Engine, refusalOf } from "../engine/engine";
import type { Deduction } from "../engine/reports";
import { counted, sentence } from "../ui/words";
import { cleared, type Position, problemOf, put } from "./position";

/** An exact count that takes longer gives way to an estimate. */
const PATIENCE_SECONDS = 4;

export interface Advice {
  title: string;
  text: string;
  /** The steps of a supposition. */
  chain?: string[];
  marks?: Pick<Scene, "targets" | "reasons" | "ghosts">;
  /** The position after the advice is taken. */
  taken?: { label: string; position: Position };
}

const RULES: Record<Deduction["rule"], string> = {
  forced: "Rule: the only open square",
  cross_out: "Rule: crossing out",
  look_ahead: "Rule: looking ahead",
  dead_end: "A dead end",
  search: "A square to try",
};

async function canFinish(engine: Engine, position: Position): Promise<boolean> {
  const report = await engine.ask({ ask: "solve", problem: problemOf(position) });
  if (report.status === "undecided") throw refusalOf(report);
  return report.status === "solved";
}

/** For a position that cannot be finished: the first of the player's queens and crosses that spoils it. */
async function mistake(engine: Engine, position: Position): Promise<Advice> {
  const title = "It cannot be finished";
  let soFar = cleared(position);
  if (await canFinish(engine, soFar)) {
    for (const piece of ["queens", "crosses"] as const) {
      for (const name of position[piece]) {
        const together = soFar.queens.length + soFar.crosses.length > 0 ? " together with your other moves" : "";
        soFar = put(soFar, [name], piece);
        if (await canFinish(engine, soFar)) continue;
        const text =
          piece === "queens"
            ? `No solution has the queen on ${name}${together}.`
            : `No solution leaves ${name} empty${together}.`;
        const taken = { label: `Clear ${name}`, position: put(position, [name], null) };
        return { title, text, marks: { targets: [squareOf(name, position.n)] }, taken };
      }
    }
  }
  const what = position.givens.length + position.blocks.length > 0 ? "This puzzle" : "A board of this size";
  return { title, text: `${what} has no solution, whatever you play.` };
}

export async function hint(engine: Engine, position: Position): Promise<Advice> {
  if (!(await canFinish(engine, position))) return mistake(engine, position);
  const report = await engine.ask({ ask: "explain", problem: problemOf(position), limit: 1, algebraic: true });
  const [step] = report.steps;
  if (!step && report.status === "solved") return { title: "Nothing is left to do", text: "This board is solved." };
  if (!step) throw refusalOf(report);
  const targets = step.place ? [step.place] : step.cross_out;
  const names = targets.map((square) => nameOf(square, position.n));
  const words = ({ sentence: text }: Deduction): string => sentence({ option: null, text });
  return {
    title: RULES[step.rule],
    text: words(step),
    chain: step.then.map(words),
    marks: {
      targets,
      reasons: step.rests_on,
      ghosts: step.rule === "look_ahead" ? [...targets, ...step.rests_on] : [],
    },
    taken: step.place
      ? { label: `Put a queen on ${names.join()}`, position: put(position, names, "queens") }
      : { label: `Cross out ${names.join(", ")}`, position: put(position, names, "crosses") },
  };
}

/** It says "yes" as soon as that is known, and the number later. */
export async function ways(engine: Engine, position: Position, say: (advice: Advice) => void): Promise<void> {
  if (!(await canFinish(engine, position))) {
    const text = "No solution fits this position. A hint shows what to take back.";
    const canTakeBack = await canFinish(engine, cleared(position));
    say(canTakeBack ? { title: "It cannot be finished", text } : await mistake(engine, position));
    return;
  }
  const [title, problem] = ["It can be finished", problemOf(position)];
  say({ title, text: "" });
  const { count } = await engine.ask({ ask: "count", problem, options: { timeout: PATIENCE_SECONDS } });
  if (count !== null) {
    say({ title, text: `There ${count === "1" ? "is" : "are"} exactly ${counted(count, "way")}.` });
    return;
  }
  const report = await engine.ask({ ask: "approximate_count", problem, precision: 0.01 });
  if (report.log10 === null) throw refusalOf(report);
  const about = (10 ** report.log10).toLocaleString("en", { maximumSignificantDigits: 3 });
  say({ title, text: `There are about ${about} ways, give or take 1%. An exact count would take a while.` });
}
