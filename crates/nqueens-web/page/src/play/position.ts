// The position in play. Its squares go by name, as in the address.

import { nameOf, squareOf } from "../board/squares";
import type { Problem, Puzzle, Square } from "../engine/reports";
import type { State } from "../state/address";

export const PIECES = ["givens", "blocks", "queens", "crosses"] as const;
export type Piece = (typeof PIECES)[number];
export type Position = Pick<State, "n" | Piece>;

export function positionOf({ n, givens, blocks, queens, crosses }: Position): Position {
  return { n, givens, blocks, queens, crosses };
}

export function emptyBoard(n: number): Position {
  return { n, givens: [], blocks: [], queens: [], crosses: [] };
}

export function fromPuzzle({ n, placed, blocked }: Puzzle): Position {
  const names = (squares: Square[]): string[] => squares.map((square) => nameOf(square, n));
  return { ...emptyBoard(n), givens: names(placed), blocks: names(blocked) };
}

/** Without the player's own queens and crosses. */
export function cleared(position: Position): Position {
  return { ...position, queens: [], crosses: [] };
}

export function squaresOf(position: Position, ...pieces: Piece[]): Square[] {
  return pieces.flatMap((piece) => position[piece]).map((name) => squareOf(name, position.n));
}

export function pieceOn(position: Position, name: string): Piece | undefined {
  return PIECES.find((piece) => position[piece].includes(name));
}

/** With this piece on some squares, or with nothing on them. */
export function put(position: Position, names: string[], piece: Piece | null): Position {
  const next = { ...position };
  for (const one of PIECES) {
    next[one] = [...position[one].filter((name) => !names.includes(name)), ...(one === piece ? names : [])];
  }
  return next;
}

/** What is left to solve: all queens stay, and no block or cross gets one. */
export function problemOf(position: Position): Problem {
  const placed = squaresOf(position, "givens", "queens");
  const blocked = squaresOf(position, "blocks", "crosses");
  return placed.length + blocked.length > 0 ? { n: position.n, placed, blocked } : position.n;
}
