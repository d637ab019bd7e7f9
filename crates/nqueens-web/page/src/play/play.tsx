// Play: the board, and what a player can do with it.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Grid } from "../board/grid";
import { Picture } from "../board/picture";
import { nameOf, squareOf } from "../board/squares";
import type { Inspection } from "../engine/calls";
import type { Square } from "../engine/reports";
import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { Alert, Working } from "../ui/feedback";
import { Button, Segments, Switch } from "../ui/fields";
import { counted } from "../ui/words";
import type { Advice } from "./advice";
import { Help } from "./help";
import { NewBoard } from "./new-board";
import { cleared, type Piece, pieceOn, type Position, put, squaresOf } from "./position";
import { labelsOf, useBySquare, useInspection } from "./use-marks";
import { useMoves } from "./use-moves";

const PIECE_WORDS: Record<Piece, string> = {
  queens: "queen",
  givens: "given queen",
  blocks: "blocked",
  crosses: "crossed out",
};
const PLAYING = [
  ["queens", "Queen"],
  ["crosses", "Cross"],
] as const;
const MAKING = [
  ["givens", "Given"],
  ["blocks", "Block"],
] as const;

const isClue = (piece: Piece | undefined): boolean => piece === "givens" || piece === "blocks";

function standing({ n, givens, queens }: Position, { is_solved, attacking_pairs, conflicts }: Inspection): string {
  if (is_solved) return `Solved! ${n === 1 ? "The queen is" : `All ${n} queens are`} safe.`;
  const placed = `${givens.length + queens.length} of ${counted(n, "queen")} placed.`;
  const pair = conflicts[0]?.map((square) => nameOf(square, n)).join(" and ");
  if (!pair) return placed;
  return `${placed} ${attacking_pairs > 1 ? `${attacking_pairs} pairs attack each other, such as ${pair}` : `Those on ${pair} attack each other`}.`;
}

export function Play(props: ViewProps): VNode {
  const [tool, setTool] = useKept<Piece>("tool", "queens");
  const { position, move, undo, redo } = useMoves(props, () => setTool("queens"));
  const { n, givens, blocks, queens, crosses } = position;
  const [finished, setFinished] = useState(0);
  const [showsAttacks, setShowsAttacks] = useKept("attacks", true);
  const [showsCounts, setShowsCounts] = useKept("counts", false);
  const [advice, setAdvice] = useState<Advice | null>(null);
  const [refused, setRefused] = useState<{ key: string; text: string }>();
  const { inspection, isFresh, error } = useInspection(position);
  const { bySquare, job } = useBySquare(position, showsCounts);
  const [key, isMaking] = [JSON.stringify(position), isClue(tool)];

  const press = (name: string, piece: Piece): void => {
    const there = pieceOn(position, name);
    if (!isMaking && isClue(there)) {
      setRefused({
        key,
        text:
          there === "givens"
            ? `The queen on ${name} is given, and stays.`
            : `No queen may stand on ${name}: it is blocked.`,
      });
    } else {
      setRefused(undefined);
      move(put(position, [name], there === piece ? null : piece));
    }
  };
  const isBare = (square: Square): boolean => !pieceOn(position, nameOf(square, n));
  const names = (squares: readonly Square[] = []): Set<string> => new Set(squares.map((square) => nameOf(square, n)));
  const [attacked, targets, reasons] = [inspection?.attacked, advice?.marks?.targets, advice?.marks?.reasons].map(
    names,
  );
  const describe = (name: string): string => {
    const [piece, [row, column]] = [pieceOn(position, name), squareOf(name, n)];
    const count = bySquare?.squares[row]?.[column];
    return [
      piece ? PIECE_WORDS[piece] : "empty",
      attacked?.has(name) && "attacked",
      count !== undefined && counted(count, "solution"),
      targets?.has(name) && "hint",
      reasons?.has(name) && "reason for the hint",
    ]
      .filter(Boolean)
      .join(", ");
  };
  useLayoutEffect(() => {
    if (props.state.view !== "play") return;
    document.onkeydown = (event) => {
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)?.();
    };
    return () => (document.onkeydown = null);
  });
  const isSolved = isFresh && inspection?.is_solved;

  return (
    <div class="play">
      <div class="intro">
        <h1>{isMaking ? "Make a puzzle" : `Place ${counted(n, "queen")} so that none attacks another`}</h1>
        {isMaking ? (
          <p>Choose squares for given queens, and block others. A good puzzle can be finished in exactly one way.</p>
        ) : (
          <p>
            A queen attacks along her row, her column and both diagonals. Choose a square to put one there, and again to
            take her off.
            {givens.length > 0 && " Queens in a circle are given, and stay."}
            {blocks.length > 0 && " Striped squares are blocked."}
          </p>
        )}
      </div>
      <div class={isSolved ? "table solved" : "table"}>
        <Picture
          n={n}
          queens={squaresOf(position, "queens")}
          givens={squaresOf(position, "givens")}
          blocks={squaresOf(position, "blocks")}
          crosses={squaresOf(position, "crosses")}
          attacked={showsAttacks && !bySquare && !isSolved ? inspection?.attacked.filter(isBare) : []}
          conflicts={inspection?.conflicts}
          labels={bySquare && labelsOf(bySquare, isBare)}
          {...advice?.marks}
        >
          <Grid
            n={n}
            describe={describe}
            onPress={(name) => press(name, tool)}
            onCross={(name) => press(name, isMaking ? "blocks" : "crosses")}
          />
        </Picture>
        <p class="standing" role="status" aria-busy={!isFresh}>
          {refused?.key === key ? refused.text : inspection && standing(position, inspection)}
        </p>
        <Alert text={error?.message} />
        <div class="row tools">
          <Segments<Piece>
            label="What to put on a square"
            value={tool}
            among={isMaking ? MAKING : PLAYING}
            onChange={setTool}
          />
          <Button isOff={!undo} onClick={() => undo?.()}>
            Undo
          </Button>
          <Button isOff={!redo} onClick={() => redo?.()}>
            Redo
          </Button>
          <Button isOff={queens.length + crosses.length === 0} onClick={() => move(cleared(position))}>
            Clear
          </Button>
        </div>
      </div>
      <div class="side">
        <Help position={position} move={move} advice={advice} setAdvice={setAdvice} finished={finished}>
          <Switch label="Dot the squares that are attacked" value={showsAttacks} onChange={setShowsAttacks} />
          <Switch label="Count the solutions through each square" value={showsCounts} onChange={setShowsCounts} />
          {bySquare && (
            <small>Of {counted(bySquare.count, "way")} to finish, each number says how many have a queen there.</small>
          )}
          <Working job={job} label="Counting" onStop={() => setShowsCounts(false)} />
        </Help>
        <NewBoard
          position={position}
          move={move}
          isMaking={isMaking}
          setMaking={(on) => setTool(on ? "givens" : "queens")}
          onFinish={() => setFinished(finished + 1)}
        />
        <small id="board-keys">
          A cross is your own note that a square stays empty. With a keyboard: the arrow keys move on the board, Enter
          puts a queen, X crosses a square out, and Ctrl+Z undoes.
        </small>
      </div>
    </div>
  );
}
