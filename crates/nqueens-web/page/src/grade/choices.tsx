// How to read the answers: the choices that are always there, and those that the grader asks for.

import type { VNode } from "preact";
import type { Grader, Remedy } from "../engine/reports";
import { Button, Select, Switch, Text } from "../ui/fields";

interface ChoicesProps {
  choices: Grader;
  choose: (changes: Grader) => void;
}

function SizeField({ label, choices, choose }: ChoicesProps & { label: string }): VNode {
  return (
    <Text
      label={label}
      value={String(choices.size ?? "")}
      fault={(text) => (/^([1-9]\d{0,8})?$/.test(text) ? null : "Type a whole number, or nothing.")}
      onChange={(text) => choose({ size: text ? Number(text) : undefined, any_size: undefined })}
    />
  );
}

export function ChoiceFields({ choices, choose, columns }: ChoicesProps & { columns: string[] }): VNode {
  const among = [...new Set([...columns, choices.column ?? ""])].filter(Boolean).map((name) => [name, name] as const);
  const others = [
    choices.any_size && "any size",
    choices.input_format && `read as ${choices.input_format}`,
    ...(choices.field ?? []),
    ...(choices.ignore ?? []).map((name) => `ignore ${name}`),
  ].filter(Boolean);
  return (
    <>
      <div class="row">
        <SizeField label="Board size" choices={choices} choose={choose} />
        {among.length > 0 && (
          <Select
            label="Column of the answers"
            value={choices.column ?? ""}
            among={[["", "Let the grader find it"], ...among]}
            onChange={(column) => choose({ column: column || undefined })}
          />
        )}
      </div>
      <Switch
        label="Rows and columns count from 1"
        value={!!choices.one_based}
        onChange={(one_based) => choose({ one_based })}
      />
      <Switch
        label="Judge only the last board of each answer"
        value={!!choices.last}
        onChange={(last) => choose({ last })}
      />
      {others.length > 0 && (
        <Button
          onClick={() => choose({ any_size: undefined, input_format: undefined, field: undefined, ignore: undefined })}
        >
          Take back: {others.join(", ")}
        </Button>
      )}
    </>
  );
}

const ROLES: Partial<Record<string, string>> = {
  n: "the size",
  id: "the puzzle's number or id",
  placed: "the given queens",
  blocked: "the blocked squares",
  puzzle: "the puzzle",
};
/** The forms that a few bare numbers could be. */
const FORMATS = [
  ["list", "a list of columns"],
  ["matrix", "a matrix"],
  ["pairs", "rows and columns"],
] as const;
/** The grader's advice when only the user knows the column's name. */
const ANY_ID = "id=NAME";

const withField = ({ field = [] }: Grader, added: string): Grader => ({ field: [...field, added] });

/** A remedy as buttons: each with its words, and the choice that it makes. */
function offers({ remedy, option, value, among = [] }: Remedy, choices: Grader): [string, Grader][] {
  const values = value ? [value] : among;
  if (remedy === "remove" && option === "size") return [["Take the size from the puzzle", { size: undefined }]];
  if (remedy !== "use" && remedy !== "choose") return [];
  switch (option) {
    case "column":
      return values.map((column) => [`Grade the column “${column}”`, { column }]);
    case "size":
      return values.map((size) => [`The size must be ${size}`, { size: Number(size), any_size: undefined }]);
    case "any_size":
      return [["Any size is fine", { any_size: true, size: undefined }]];
    case "last":
      return [["Judge only the last board", { last: true }]];
    case "one_based":
      return [["Count from 1", { one_based: true }]];
    case "field":
      return values
        .filter((field) => field !== ANY_ID)
        .map((field) => {
          const [role = "", ...name] = field.split("=");
          return [`Read “${name.join("=")}” as ${ROLES[role] ?? role}`, withField(choices, field)];
        });
    case "input_format":
      return FORMATS.map(([input_format, words]) => [`Read it as ${words}`, { input_format }]);
    case "ignore":
      return values.map((name) => [`Ignore “${name}”`, { ignore: [...(choices.ignore ?? []), name] }]);
    default:
      return [];
  }
}

export function Offers({ advice, choices, choose }: ChoicesProps & { advice: Remedy[] }): VNode | null {
  const buttons = new Map(advice.flatMap((remedy) => offers(remedy, choices)));
  const wantsSize = advice.some(({ option, value, among }) => option === "size" && !value && !among);
  const wantsId = advice.some(({ value }) => value === ANY_ID);
  const wantsColumn = advice.some(({ option }) => option === "column");
  const wantsPuzzles = advice.some(({ option }) => option === "puzzle");
  return buttons.size === 0 && !wantsSize && !wantsId && !wantsColumn && !wantsPuzzles ? null : (
    <div class="row offers">
      {wantsSize && <SizeField label="The size must be" choices={choices} choose={choose} />}
      {wantsId && (
        <Text
          label="The column of the puzzles' numbers"
          isWords
          value=""
          onChange={(name) => name && choose(withField(choices, `id=${name}`))}
        />
      )}
      {[...buttons].map(([words, changes]) => (
        <Button key={words} onClick={() => choose(changes)}>
          {words}
        </Button>
      ))}
      {wantsColumn && (
        <Text label="Another column" isWords value="" onChange={(column) => column && choose({ column })} />
      )}
      {wantsPuzzles && <p>If these answers are to puzzles, say which under “Answers must solve”.</p>}
    </div>
  );
}
