// Changes to the position, which can be undone and redone.

import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { type Position, positionOf } from "./position";

const REMEMBERED = 300;

interface Moves {
  position: Position;
  move: (next: Position) => void;
  undo: (() => void) | null;
  redo: (() => void) | null;
}

export function useMoves({ state, change }: ViewProps): Moves {
  const position = positionOf(state);
  const [{ before, after }, setHistory] = useKept<Record<"before" | "after", Position[]>>("moves", {
    before: [],
    after: [],
  });
  const go = (to: Position, before: Position[], after: Position[]): void => {
    setHistory({ before: before.slice(-REMEMBERED), after });
    change(to);
  };
  const [previous, next] = [before.at(-1), after.at(-1)];
  return {
    position,
    move: (to) => go(to, [...before, position], []),
    undo: previous ? () => go(previous, before.slice(0, -1), [...after, position]) : null,
    redo: next ? () => go(next, [...before, position], after.slice(0, -1)) : null,
  };
}
