// A sheet of puzzles, with its key on a page of its own.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Picture } from "../board/picture";
import { nameOf, queensOf, range } from "../board/squares";
import type { Generated, Request, Square } from "../engine/reports";
import { useJob } from "../engine/use-job";
import { CLUE_CHOICES, sizes } from "../play/new-board";
import { LEVELS, MAX_SHEET, type State } from "../state/address";
import type { ViewProps } from "../state/use-address";
import { Alert, Working } from "../ui/feedback";
import { Button, Seed, Select } from "../ui/fields";
import { randomSeed, sentence } from "../ui/words";

export function sheetRequest({ sheetSize, clues, puzzles, level, sheetSeed }: State): Request<"generate"> {
  const series = { n: sheetSize, by: clues, count: puzzles, difficulty: level, distinct: true };
  return { ask: "generate", ...series, options: { seed: sheetSeed } };
}

/** All that it takes to make the sheet again, and so its key. */
export function sheetName({ sheetSize, clues, level, sheetSeed }: State): string {
  return `${sheetSize} × ${sheetSize} with ${clues}, ${level}, seed ${sheetSeed}`;
}

function Tile({ puzzle, number, isKey }: { puzzle: Generated; number: number; isKey: boolean }): VNode {
  const { n, placed, blocked, solution } = puzzle;
  const queens = isKey ? queensOf(solution).filter(([row]) => !placed.some((given) => given[0] === row)) : [];
  const list = (what: string, squares: Square[]): string =>
    squares.length ? `${what}: ${squares.map((square) => nameOf(square, n)).join(", ")}. ` : "";
  const description = list("Given", placed) + (isKey ? list("Queens", queens) : list("Blocked", blocked));
  return (
    <figure>
      <Picture n={n} givens={placed} blocks={blocked} queens={queens} description={description} />
      <figcaption>
        {isKey ? "Answer" : "Puzzle"} {number}
      </figcaption>
    </figure>
  );
}

export function Sheet({ state, change }: ViewProps): VNode {
  const { sheetSize: n, level, clues, puzzles: count, sheetSeed: seed } = state;
  const key = JSON.stringify([n, level, clues, count, seed]);
  const job = useJob();
  const [made, setMade] = useState<{ key: string; puzzles: Generated[]; warnings: string[] }>();
  const make = (): void =>
    job.start(async (engine, onNews) => {
      const warnings: string[] = [];
      let done = 0;
      const puzzles = await engine.run(sheetRequest(state), ({ reports, notices }) => {
        warnings.push(...notices.filter(({ level }) => level === "warning").map(sentence));
        onNews({ progress: (done += reports.length) / count });
      });
      setMade({ key, puzzles, warnings });
    });
  useLayoutEffect(make, [key]);
  const sheet = made?.key === key ? made : undefined;
  const tiles = (isKey: boolean): VNode => (
    <div class="tiles">
      {sheet?.puzzles.map((puzzle, at) => (
        <Tile key={puzzle.id} puzzle={puzzle} number={at + 1} isKey={isKey} />
      ))}
    </div>
  );
  return (
    <>
      <section class="card">
        <h2>A sheet to print</h2>
        <p>
          Each puzzle has exactly one solution, and none is another one turned or flipped. The same seed gives the same
          sheet, and Grade can mark its answers.
        </p>
        <div class="row">
          <Select label="Size" value={n} among={sizes(4)} onChange={(sheetSize) => change({ sheetSize })} />
          <Select label="Difficulty" value={level} among={LEVELS} onChange={(level) => change({ level })} />
          <Select label="Clues" value={clues} among={CLUE_CHOICES} onChange={(clues) => change({ clues })} />
          <Select
            label="Puzzles"
            value={count}
            among={range(MAX_SHEET).map((at) => at + 1)}
            onChange={(puzzles) => change({ puzzles })}
          />
          <Seed value={seed} onChange={(sheetSeed) => change({ sheetSeed })} />
        </div>
        <div class="row">
          <Button isPrimary isOff={!sheet} onClick={() => print()}>
            Print
          </Button>
          <Button onClick={() => change({ sheetSeed: randomSeed() })}>Other puzzles</Button>
          {!sheet && !job.isRunning && !job.error && <Button onClick={make}>Make the puzzles</Button>}
        </div>
        <Working job={job} label="Making puzzles" />
        <Alert text={sheet?.warnings.join(" ")} />
      </section>
      {sheet && (
        <div class="papers">
          <section class="paper">
            <h2>Queens puzzles</h2>
            <p>
              Put {n} queens on each board, so that no two share a row, a column or a diagonal.{" "}
              {clues === "givens"
                ? "The queens in circles are given, and count."
                : "No queen may stand on a striped square."}
            </p>
            {tiles(false)}
          </section>
          <section class="paper">
            <h2>Key</h2>
            <p>The one solution of each puzzle.</p>
            {tiles(true)}
            <small>{sheetName(state)}</small>
          </section>
        </div>
      )}
    </>
  );
}
