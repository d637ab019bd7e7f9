// A board, drawn. Each kind of mark has a shape of its own, so that color is never the only sign.

import type { ComponentChildren, VNode } from "preact";
import type { Square } from "../engine/reports";
import { LETTERS, range } from "./squares";

/** The room for the names of rows and columns, as a share of the board. `.squares` in board.css has it too. */
const MARGIN = 0.055;

export interface Label {
  square: Square;
  text: string;
  /** How strongly its square is tinted, from 0 to 1. */
  heat?: number;
}

export interface Scene {
  n: number;
  queens?: readonly Square[];
  givens?: readonly Square[];
  blocks?: readonly Square[];
  crosses?: readonly Square[];
  /** Dots. */
  attacked?: readonly Square[];
  /** Lines between queens. */
  conflicts?: readonly (readonly [Square, Square])[];
  /** Solid frames, on the squares that something is about. */
  targets?: readonly Square[];
  /** Dashed frames, on the squares that it rests on. */
  reasons?: readonly Square[];
  /** Queens that are only supposed, or have just gone. */
  ghosts?: readonly Square[];
  labels?: readonly Label[];
  arrow?: readonly [Square, Square];
}

/** The same outline on each of some squares, from its top left corner. */
function Marks({ kind, on = [], outline }: { kind: string; on?: readonly Square[]; outline: string }): VNode | null {
  return on.length ? <path class={kind} d={on.map(([row, column]) => `M${column} ${row}${outline}`).join("")} /> : null;
}

function Queens({ kind, on = [] }: { kind: string; on?: readonly Square[] }): VNode {
  const scale = kind === "given" ? 0.7 : 0.88;
  const corner = (line: number): number => line + (1 - scale) / 2;
  return (
    <g class={kind}>
      {on.map(([row, column]) => (
        <use
          key={`${row},${column}`}
          href="#crown"
          transform={`translate(${corner(column)} ${corner(row)}) scale(${scale})`}
        />
      ))}
    </g>
  );
}

/** From near the middle of one square to near that of the other. */
function between([[fromRow, fromColumn], [toRow, toColumn]]: readonly [Square, Square], gap: number): string {
  const share = gap / Math.hypot(toRow - fromRow, toColumn - fromColumn);
  const at = (part: number): string =>
    `${fromColumn + 0.5 + part * (toColumn - fromColumn)} ${fromRow + 0.5 + part * (toRow - fromRow)}`;
  return `M${at(share)}L${at(1 - share)}`;
}

/** Centered on a point. It is set large and scaled down, since browsers round the measures of tiny type. */
function Words({ x, y, size, children }: { x: number; y: number; size: number; children: ComponentChildren }): VNode {
  return (
    <text transform={`translate(${x} ${y}) scale(${size / 100})`} y="36" font-size="100">
      {children}
    </text>
  );
}

function Names({ n }: { n: number }): VNode {
  const [middle, size] = [0.55 * MARGIN * n, Math.min(0.04 * n, 0.62)];
  return (
    <g class="names">
      {range(n).flatMap((line) => [
        <Words key={`row ${line}`} x={-middle} y={line + 0.5} size={size}>
          {n - line}
        </Words>,
        <Words key={`column ${line}`} x={line + 0.5} y={n + middle} size={size}>
          {LETTERS[line]}
        </Words>,
      ])}
    </g>
  );
}

const FRAME = "m.06 .06h.88v.88h-.88z";

/** Without a `description` it is hidden from screen readers, and its children must speak for it. */
export function Picture(props: Scene & { description?: string; children?: ComponentChildren }): VNode {
  const { n, queens = [], conflicts = [], labels = [], arrow, description } = props;
  const margin = MARGIN * n;
  const inConflict = new Set(conflicts.flat().map(String));
  const isAttacked = (queen: Square): boolean => inConflict.has(String(queen));
  // The bottom left square is dark, as in chess.
  const darkSquares = range(n).map((row) => `M${(n - 1 - row) % 2} ${row + 0.5}H${n}`);
  return (
    <div class="board">
      <svg
        viewBox={`${-margin} 0 ${n + margin} ${n + margin}`}
        role="img"
        aria-label={description}
        aria-hidden={!description}
      >
        <rect class="light" width={n} height={n} />
        <path class="dark" d={darkSquares.join("")} />
        <Marks kind="light" on={labels.filter(({ heat }) => heat).map(({ square }) => square)} outline="h1v1h-1z" />
        {labels.map(({ square: [row, column], heat }) =>
          heat ? (
            <rect key={`${row},${column}`} class="heat" x={column} y={row} width="1" height="1" opacity={heat} />
          ) : null,
        )}
        <Marks kind="block" on={props.blocks} outline="h1v1h-1z" />
        <Marks kind="hatch" on={props.blocks} outline="m.15 .5l.35-.35m-.35 .7l.7-.7m-.35 .7l.35-.35" />
        <Marks kind="reason" on={props.reasons} outline={FRAME} />
        <Marks kind="target" on={props.targets} outline={FRAME} />
        <Marks kind="dot" on={props.attacked} outline="m.41 .5a.09 .09 0 1 0 .18 0a.09 .09 0 1 0-.18 0" />
        <Marks kind="cross" on={props.crosses} outline="m.34 .34l.32 .32m0-.32l-.32 .32" />
        {conflicts.length > 0 && <path class="conflict" d={conflicts.map((pair) => between(pair, 0.3)).join("")} />}
        <Marks kind="disc" on={props.givens} outline="m.06 .5a.44 .44 0 1 0 .88 0a.44 .44 0 1 0-.88 0" />
        <Queens kind="ghost" on={props.ghosts} />
        <Queens kind="given" on={props.givens} />
        <Queens kind="queen" on={queens.filter((queen) => !isAttacked(queen))} />
        <Queens kind="queen attacked" on={queens.filter(isAttacked)} />
        {arrow && <path class="arrow" d={between(arrow, 0.4)} />}
        <g class="labels">
          {labels.map(({ square: [row, column], text }) => (
            <Words key={`${row},${column}`} x={column + 0.5} y={row + 0.5} size={text.length > 3 ? 0.3 : 0.4}>
              {text}
            </Words>
          ))}
        </g>
        <rect class="edge" width={n} height={n} />
        {n <= LETTERS.length && <Names n={n} />}
      </svg>
      {props.children}
    </div>
  );
}
