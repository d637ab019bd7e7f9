// Squares by their names in chess: the letter is the column, and the number counts rows from the bottom.

import type { Square } from "../engine/reports";

export const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export function nameOf([row, column]: Square, n: number): string {
  return `${LETTERS.charAt(column)}${n - row}`;
}

export function squareOf(name: string, n: number): Square {
  return [n - Number(name.slice(1)), LETTERS.indexOf(name.charAt(0))];
}

/** The queens of a board that is given as the column of each row. */
export function queensOf(columns: ArrayLike<number>): Square[] {
  return Array.from(columns, (column, row) => [row, column]);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
