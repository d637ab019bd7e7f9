// The squares of a picture as buttons, for a finger, a mouse, a keyboard and a screen reader.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Square } from "../engine/reports";
import { nameOf, range } from "./squares";

interface GridProps {
  n: number;
  /** What is on a square, in words. */
  describe: (name: string) => string;
  onPress: (name: string) => void;
  /** The other button of the mouse, or the key X. */
  onCross: (name: string) => void;
}

export function Grid({ n, describe, onPress, onCross }: GridProps): VNode {
  // One square is a stop for the Tab key, and the arrow keys lead to the others.
  const [focus, setFocus] = useState<Square>([0, 0]);
  const within = (line: number): number => Math.max(0, Math.min(n - 1, line));
  const onKey = (event: KeyboardEvent, [row, column]: Square): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const moves: Record<string, Square> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, n],
      PageUp: [0, column],
      PageDown: [n, column],
    };
    const to = moves[event.key];
    const buttons = (event.target as Element).closest(".squares")?.querySelectorAll("button");
    if (to) buttons?.[within(to[0]) * n + within(to[1])]?.focus();
    else if (event.key.toLowerCase() === "x") onCross(nameOf([row, column], n));
    else return;
    event.preventDefault();
  };
  return (
    <div class="squares" role="grid" aria-label={`Board of ${n} by ${n} squares`} aria-describedby="board-keys">
      {range(n).map((row) => (
        <div key={row} role="row">
          {range(n).map((column) => {
            const name = nameOf([row, column], n);
            return (
              <div key={column} role="gridcell">
                <button
                  aria-label={`${name}, ${describe(name)}`}
                  tabIndex={row === within(focus[0]) && column === within(focus[1]) ? 0 : -1}
                  onFocus={() => setFocus([row, column])}
                  onKeyDown={(event) => onKey(event, [row, column])}
                  onClick={() => onPress(name)}
                  onContextMenu={(event) => {
                    event.preventDefault();
                    onCross(name);
                  }}
                />
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}
