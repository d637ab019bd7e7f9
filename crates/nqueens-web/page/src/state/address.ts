// Everything that the address holds, as in `#play?n=6&givens=b6&queens=d5`. A field at its default is left out.

import { squareOf } from "../board/squares";

export const VIEWS = ["play", "watch", "count", "grade", "share"] as const;
export const LEVELS = ["easy", "medium", "hard"] as const;
export const CLUES = ["givens", "blocks"] as const;
/** The largest board that is played or watched, whose squares can still be told apart on a phone. */
export const MAX_BOARD = 20;
export const MAX_HUGE = 10_000_000;
export const MAX_SHEET = 60;

interface Field<T> {
  initial: T;
  /** `undefined` for text that is no such value. */
  read: (text: string) => T | undefined;
  wants: string;
}

function whole(initial: number, least: number, most: number): Field<number> {
  const read = (text: string): number | undefined =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
  return { initial, read, wants: `a whole number from ${least} to ${most}` };
}

function choice<const T extends string>(initial: T, among: readonly T[]): Field<T> {
  return { initial, read: (text) => among.find((one) => one === text), wants: `one of ${among.join(", ")}` };
}

function matching(initial: string, pattern: RegExp, wants: string): Field<string> {
  return { initial, read: (text) => (pattern.test(text) ? text : undefined), wants };
}

/** As text, since a seed may pass 2⁵³. */
export const SEED = /^\d{1,20}$/;
const seed = matching("1", SEED, "a whole number");
const SEARCH = /^[a-z-]+(,[a-z_]+:[^,:]*)*$/;
/** Only one that starts as none may be none. */
const search = (initial: string): Field<string> => ({
  initial,
  read: (text) => (text === initial || SEARCH.test(text) ? text : undefined),
  wants: "an algorithm, as in hill-climbing,sideways:100",
});
const squares: Field<string[]> = {
  initial: [],
  read: (text) => (/^([a-z][1-9]\d?(,(?!$)|$))*$/.test(text) ? text.split(",").filter(Boolean) : undefined),
  wants: "squares, as in a1,c2",
};

const FIELDS = {
  // Play
  n: whole(8, 1, MAX_BOARD),
  givens: squares,
  blocks: squares,
  queens: squares,
  crosses: squares,
  // Watch
  first: search("backtrack"),
  second: search(""),
  from: choice("empty", ["empty", "play"]),
  size: whole(6, 1, MAX_BOARD),
  seed,
  step: whole(0, 0, 1e9),
  // Count. The toolkit has the limits of the first two.
  exact: whole(16, 1, 1e9),
  about: whole(100, 1, 1e9),
  precision: choice("1", ["10", "5", "1", "0.2"]),
  huge: whole(1_000_000, 1, MAX_HUGE),
  hugeSeed: seed,
  // Share
  sheetSize: whole(8, 4, MAX_BOARD),
  level: choice("easy", LEVELS),
  clues: choice("givens", CLUES),
  puzzles: whole(6, 1, MAX_SHEET),
  sheetSeed: seed,
};

export type View = (typeof VIEWS)[number];
type Key = keyof typeof FIELDS;
export type State = { view: View } & { [K in Key]: (typeof FIELDS)[K]["initial"] };

const KEYS = Object.keys(FIELDS) as Key[];
export const INITIAL = { view: "play", ...Object.fromEntries(KEYS.map((key) => [key, FIELDS[key].initial])) } as State;

export function encode(state: State): string {
  const given = KEYS.filter((key) => String(state[key]) !== String(INITIAL[key]));
  const text = (key: Key): string => encodeURIComponent(String(state[key])).replace(/%2C|%3A/g, decodeURIComponent);
  return `#${state.view}${given.map((key, at) => `${at ? "&" : "?"}${key}=${text(key)}`).join("")}`;
}

/** It throws an error that names the damage, if there is any. */
export function decode(hash: string): State {
  const [, name = "", query = ""] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const view = VIEWS.find((one) => one === (name || "play"));
  if (!view) throw new Error(`there is no view ${quoted(name)}`);
  const given: Partial<Record<Key, unknown>> = {};
  for (const [name, text] of new URLSearchParams(query)) {
    const key = KEYS.find((one) => one === name);
    if (!key) throw new Error(`there is no setting ${quoted(name)}`);
    if (key in given) throw new Error(`it has ${key} twice`);
    given[key] = FIELDS[key].read(text);
    if (given[key] === undefined) throw new Error(`${key} must be ${FIELDS[key].wants}, and is ${quoted(text)}`);
  }
  const state = { ...INITIAL, ...given, view } as State;
  checkSquares(state);
  return state;
}

function checkSquares({ n, givens, blocks, queens, crosses }: State): void {
  const seen = new Set<string>();
  for (const name of [...givens, ...blocks, ...queens, ...crosses]) {
    if (squareOf(name, n).some((line) => line < 0 || line >= n)) throw new Error(`${name} is off a board of size ${n}`);
    if (seen.has(name)) throw new Error(`it has the square ${name} twice`);
    seen.add(name);
  }
}

function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
