// Which puzzles the answers must solve.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { cleared, problemOf } from "../play/position";
import { sheetName, sheetRequest } from "../share/sheet";
import type { State } from "../state/address";
import { Button, Select } from "../ui/fields";
import { FilePicker, type TextFile } from "./files";
import type { Puzzles } from "./grading";

export interface Task {
  source: "none" | "play" | "sheet" | "file";
  file?: TextFile;
}

const SOURCES = [
  ["none", "An empty board"],
  ["play", "The puzzle in Play"],
  ["sheet", "The sheet in Share"],
  ["file", "Puzzles from a file"],
] as const;

export function puzzlesOf({ source, file }: Task, state: State): Puzzles {
  switch (source) {
    case "none":
      return null;
    case "play": {
      const problem = problemOf(cleared(state));
      const puzzle = typeof problem === "number" ? { n: problem, placed: [], blocked: [] } : problem;
      return JSON.stringify({ ...puzzle, one_based: false });
    }
    case "sheet":
      return sheetRequest(state);
    case "file":
      return file?.text ?? null;
  }
}

interface TaskProps {
  state: State;
  task: Task;
  setTask: (task: Task) => void;
  onFault: (text: string) => void;
}

export function TaskFields({ state, task, setTask, onFault }: TaskProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const { source, file } = task;
  return (
    <>
      <div class="row">
        <Select label="Answers must solve" value={source} among={SOURCES} onChange={(source) => setTask({ source })} />
        {source === "file" && <Button onClick={() => picker.current?.click()}>Open the puzzles</Button>}
      </div>
      {source === "sheet" && (
        <small>
          The sheet is {sheetName(state)}. Start each answer with its puzzle's number, as in “3. a2 b4 c1 d3”, or give a
          table a column called puzzle.
        </small>
      )}
      {source === "file" && (
        <small>{file ? <bdi>{file.name}</bdi> : "No file is open yet, so any solution counts as right."}</small>
      )}
      <FilePicker name="puzzles" input={picker} onFile={(file) => setTask({ source, file })} onFault={onFault} />
    </>
  );
}
