// The toolkit's requests and reports, as far as the page uses them. docs/cli.md describes their JSON.

/** A row and a column, from 0 and from the top left. */
export type Square = readonly [row: number, column: number];

export interface Puzzle {
  n: number;
  placed: Square[];
  blocked: Square[];
}

export type Problem = number | Puzzle;

export interface Message {
  option: string | null;
  text: string;
  advice: Remedy[];
}

export interface Remedy {
  goal?: string | null;
  remedy: "use" | "choose" | "remove" | "raise" | "lower" | "run";
  option?: string;
  value?: string | null;
  among?: string[];
}

export interface Ending {
  status: "solved" | "counted" | "impossible" | "undecided" | "wrong";
  reason: Message | null;
}

export interface Deduction {
  rule: "forced" | "cross_out" | "look_ahead" | "dead_end" | "search";
  place: Square | null;
  cross_out: Square[];
  rests_on: Square[];
  sentence: string;
  then: Deduction[];
}

export interface Generated extends Puzzle {
  solution: number[];
  id: string;
  difficulty: string;
}

export interface Grader {
  size?: number;
  any_size?: boolean;
  column?: string;
  last?: boolean;
  field?: string[];
  ignore?: string[];
  one_based?: boolean;
  input_format?: string;
}

export interface Verdict {
  status: "valid" | "invalid" | "empty" | "unreadable" | "unpaired" | "undecided";
  n: number | null;
  line: number;
  label: string | null;
  reason?: string;
  violations?: string[];
  advice?: Remedy[];
  /** `null` also past `MAX_DRAWN`. */
  board: Square[] | null;
  conflicts: [Square, Square][];
  puzzle: Puzzle | null;
}

export interface Summary {
  summary: string;
  column: string | null;
  columns: string[];
  table: string | null;
  unanswered: { line: number; id: string | null }[];
}

/** For each `ask`, the rest of its question and its report. */
export interface Questions {
  solve: [{ problem: Problem }, Ending & { columns: Uint32Array | null; seconds: number }];
  count: [{ problem: Problem }, Ending & { count: string | null }];
  count_shard: [{ problem: number; shard: string }, Ending & { units: number | null; thirds: string | null }];
  count_by_square: [{ problem: Problem }, Ending & { count: string | null; squares: string[][] | null }];
  approximate_count: [
    { problem: Problem; precision: number },
    Ending & { estimate: string | null; log10: number | null; relative_error: number | null },
  ];
  explain: [{ problem: Problem; limit: number; algebraic: true }, Ending & { steps: Deduction[] }];
  generate: [{ n: number; by: string; count: number; difficulty: string; distinct: boolean }, Generated];
  grade: [{ answers: string; puzzles: string | null; table: true; grader: Grader }, Verdict | Summary];
}

export type Ask = keyof Questions;
export type Options = Record<string, string | number | boolean | number[]>;
export type Request<A extends Ask> = { ask: A; options?: Options } & Questions[A][0];
export type Report<A extends Ask> = Questions[A][1];
