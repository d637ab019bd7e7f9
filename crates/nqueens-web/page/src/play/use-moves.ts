// Changes to the position, which can be undone and redone.

import { useLayoutEffect } from "preact/hooks";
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

interface History {
  before: Position[];
  after: Position[];
  /** The position that the last move led to. */
  now: Position;
}

/** `onLink` hears when a link brings another position, which can be undone like a move. */
export function useMoves({ state, change }: ViewProps, onLink: () => void): Moves {
  const position = positionOf(state);
  const [{ before, after, now }, setHistory] = useKept<History>("moves", { before: [], after: [], now: position });
  const go = (to: Position, before: Position[], after: Position[]): void => {
    setHistory({ before: before.slice(-REMEMBERED), after, now: positionOf({ ...state, ...to }) });
    change(to);
  };
  useLayoutEffect(() => {
    if (JSON.stringify(now) === JSON.stringify(position)) return;
    setHistory({ before: [...before, now].slice(-REMEMBERED), after: [], now: position });
    onLink();
  }, [JSON.stringify(position)]);
  const [previous, next] = [before.at(-1), after.at(-1)];
  return {
    position,
    move: (to) => go(to, [...before, position], []),
    undo: previous ? () => go(previous, before.slice(0, -1), [...after, position]) : null,
    redo: next ? () => go(next, [...before, position], after.slice(0, -1)) : null,
  };
}
