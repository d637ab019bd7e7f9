// Another size, a new puzzle, or a puzzle of one's own.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { range } from "../board/squares";
import { useJob } from "../engine/use-job";
import { CLUES, LEVELS, MAX_BOARD, type State } from "../state/address";
import { useKept } from "../state/kept";
import { Working } from "../ui/feedback";
import { Button, Select } from "../ui/fields";
import { randomSeed } from "../ui/words";
import { emptyBoard, fromPuzzle, type Position } from "./position";

export function sizes(least: number): [number, string][] {
  return range(MAX_BOARD + 1 - least).map((index) => [least + index, `${least + index} × ${least + index}`]);
}

export const CLUE_CHOICES = CLUES.map(
  (clues) => [clues, clues === "givens" ? "Given queens" : "Blocked squares"] as const,
);

interface NewBoardProps {
  position: Position;
  move: (position: Position) => void;
  isMaking: boolean;
  setMaking: (isMaking: boolean) => void;
  onFinish: () => void;
}

export function NewBoard({ position, move, isMaking, setMaking, onFinish }: NewBoardProps): VNode {
  const [level, setLevel] = useKept<State["level"]>("level", "easy");
  const [clues, setClues] = useKept<State["clues"]>("clues", "blocks");
  const job = useJob();
  // A puzzle that came late would sweep away the moves that were made meanwhile.
  useLayoutEffect(job.stop, [JSON.stringify(position)]);
  const generate = (): void =>
    job.start(async (engine) => {
      const series = { n: position.n, by: clues, count: 1, difficulty: level, distinct: false };
      move(fromPuzzle(await engine.ask({ ask: "generate", ...series, options: { seed: randomSeed() } })));
      setMaking(false);
      document.querySelector("#play-view .board")?.scrollIntoView({ block: "nearest" });
    });
  const makeOrFinish = (): void => {
    setMaking(!isMaking);
    if (isMaking) onFinish();
  };
  return (
    <section class="card">
      <h2>Another board</h2>
      <div class="row">
        <Select label="Size" value={position.n} among={sizes(1)} onChange={(n) => move(emptyBoard(n))} />
        <Select label="Difficulty" value={level} among={LEVELS} onChange={setLevel} />
        <Select label="Clues" value={clues} among={CLUE_CHOICES} onChange={setClues} />
      </div>
      <div class="row">
        <Button onClick={generate}>New puzzle</Button>
        <Button onClick={() => move(emptyBoard(position.n))}>Empty board</Button>
        <Button onClick={makeOrFinish}>{isMaking ? "Finish my puzzle" : "Make a puzzle"}</Button>
      </div>
      <Working job={job} label="Making a puzzle" />
    </section>
  );
}
