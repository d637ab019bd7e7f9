// Has the toolkit grade some answers, and keeps as much of what it says as the page can show.

import { MAX_DRAWN, type News } from "../engine/calls";
import type { Engine } from "../engine/engine";
import type { Grader, Remedy, Report, Request, Square, Summary, Verdict } from "../engine/reports";
import { sentence } from "../ui/words";

/** Of the right answers, and of the others. The table has them all. */
export const MAX_KEPT = 2400;
const MAX_NOTES = 5;

/** The text of the puzzles, the request that makes them, or `null` if any solution will do. */
export type Puzzles = string | Request<"generate"> | null;

export interface Graded {
  verdicts: Verdict[];
  counts: Partial<Record<Verdict["status"], number>>;
  /** The first few things that the grader had to assume. */
  notes: string[];
  /** Each choice that could change a verdict, once. */
  advice: Remedy[];
  summary?: Summary;
}

/** With squares that count from 0, as the page draws them. */
function fromZero(verdict: Verdict): Verdict {
  const { n, board, conflicts, puzzle } = verdict;
  if (n === null || n > MAX_DRAWN) return verdict;
  const back = ([row, column]: Square): Square => [row - 1, column - 1];
  return {
    ...verdict,
    board: board && board.map(back),
    conflicts: conflicts.map(([one, other]) => [back(one), back(other)]),
    puzzle: puzzle && { n: puzzle.n, placed: puzzle.placed.map(back), blocked: puzzle.blocked.map(back) },
  };
}

async function textOf(engine: Engine, puzzles: Puzzles): Promise<string | null> {
  if (puzzles === null || typeof puzzles === "string") return puzzles;
  const made = await engine.run(puzzles);
  return made.map(({ n, placed, blocked }) => JSON.stringify({ n, placed, blocked, one_based: false })).join("\n");
}

export async function grade(engine: Engine, answers: string, puzzles: Puzzles, grader: Grader): Promise<Graded> {
  const graded: Graded = { verdicts: [], counts: {}, notes: [], advice: [] };
  const [advice, kept] = [new Map<string, Remedy>(), { right: 0, others: 0 }];
  const note = (remedies: Remedy[] = []): void => remedies.forEach((one) => advice.set(JSON.stringify(one), one));
  const add = ({ reports, notices }: News): void => {
    for (const notice of notices) {
      if (graded.notes.length < MAX_NOTES) graded.notes.push(sentence(notice));
      note(notice.advice);
    }
    for (const report of reports as Report<"grade">[]) {
      if ("summary" in report) {
        graded.summary = report;
        continue;
      }
      graded.counts[report.status] = (graded.counts[report.status] ?? 0) + 1;
      if (kept[report.status === "valid" ? "right" : "others"]++ >= MAX_KEPT) continue;
      graded.verdicts.push(grader.one_based ? fromZero(report) : report);
      note(report.advice);
    }
  };
  const request = { ask: "grade", answers, puzzles: await textOf(engine, puzzles), table: true, grader } as const;
  await engine.call("run", { request }, add);
  return { ...graded, advice: [...advice.values()] };
}
