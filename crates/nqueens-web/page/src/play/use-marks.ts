// What the toolkit says of the position after each move.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Label } from "../board/picture";
import type { Inspection } from "../engine/calls";
import { Engine, refusalOf } from "../engine/engine";
import { type Job, useJob } from "../engine/use-job";
import { cleared, type Position, problemOf, squaresOf } from "./position";

const inspector = new Engine();

/** Until the answer comes, a moment later, `inspection` is that of the position before. */
export function useInspection(position: Position): { inspection?: Inspection; isFresh: boolean; error?: Error } {
  const key = JSON.stringify(position);
  const [known, setKnown] = useState<{ key: string; n: number; inspection?: Inspection; error?: Error }>();
  useLayoutEffect(() => {
    const { n } = position;
    inspector
      .call("inspect", { problem: problemOf(cleared(position)), queens: squaresOf(position, "givens", "queens") })
      .then(
        (inspection) => setKnown({ key, n, inspection }),
        (error: unknown) => setKnown({ key, n, error: error as Error }),
      );
  }, [key]);
  return known?.n === position.n ? { ...known, isFresh: known.key === key } : { isFresh: false };
}

export interface BySquare {
  count: string;
  squares: string[][];
}

/** How many solutions go through each square, while that is wanted. */
export function useBySquare(position: Position, isWanted: boolean): { bySquare?: BySquare; job: Job } {
  const key = isWanted ? JSON.stringify(position) : null;
  const job = useJob();
  const [known, setKnown] = useState<BySquare & { key: string }>();
  useLayoutEffect(() => {
    if (key === null) job.stop();
    else
      job.start(async (engine, onNews) => {
        const report = await engine.ask({ ask: "count_by_square", problem: problemOf(position) }, onNews);
        if (report.count === null || !report.squares) throw refusalOf(report);
        setKnown({ key, count: report.count, squares: report.squares });
      });
  }, [key]);
  return { bySquare: known?.key === key ? known : undefined, job };
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export function labelsOf({ squares }: BySquare, isBare: (square: Label["square"]) => boolean): Label[] {
  const all = squares.flatMap((counts, row) =>
    counts.map((count, column) => ({ square: [row, column] as const, count: Number(count) })),
  );
  const shown = all.filter(({ square }) => isBare(square));
  const most = Math.max(1, ...shown.map(({ count }) => count));
  return shown.map(({ square, count }) => ({
    square,
    text: count < 1e4 ? String(count) : COMPACT.format(count),
    heat: count / most,
  }));
}
