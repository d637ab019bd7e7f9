// Grade: one pasted answer, or a gradebook.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../engine/engine";
import type { Grader } from "../engine/reports";
import { useJob } from "../engine/use-job";
import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { Alert, download, Working } from "../ui/feedback";
import { Button } from "../ui/fields";
import { ChoiceFields, Offers } from "./choices";
import { FilePicker, receive, type TextFile } from "./files";
import { grade, type Graded } from "./grading";
import { puzzlesOf, type Task, TaskFields } from "./task";
import { Tally, Verdicts } from "./verdicts";

const EXAMPLE = `name,answer
Student 1,"[1, 3, 5, 0, 2, 4]"
Student 2,"[1, 3, 5, 0, 4, 2]"
Student 3,a3 b6 c2 d5 e1 f4
Student 4,
`;

export function Grade({ state }: ViewProps): VNode {
  const job = useJob();
  const [picker, results] = [useRef<HTMLInputElement>(null), useRef<HTMLElement>(null)];
  const [draft, setDraft] = useKept("draft", "");
  /** What was handed in. Pasted text has no name. */
  const [answers, setAnswers] = useKept<TextFile | null>("answers", null);
  const [choices, setChoices] = useKept<Grader>("choices", {});
  const [task, setTask] = useKept<Task>("task", { source: "none" });
  const [graded, setGraded] = useState<Graded>();
  const [fault, setFault] = useState<string>();
  const puzzles = puzzlesOf(task, state);

  useLayoutEffect(() => {
    setGraded(undefined);
    job.stop();
    if (!answers) return;
    job.start(async (engine) => {
      setGraded(await grade(engine, answers.text, puzzles, choices));
      // A module's memory never shrinks.
      if (answers.text.length > 1e6) engine.stop();
    });
  }, [answers, choices, typeof puzzles === "string" ? puzzles : JSON.stringify(puzzles)]);

  const choose = (changes: Grader): void => setChoices({ ...choices, ...changes });
  const handIn = (next: TextFile | null): void => {
    setFault(undefined);
    setAnswers(next);
    // Those that name a column belong to the table before.
    if (next?.text !== answers?.text) choose({ column: undefined, field: undefined, ignore: undefined });
    // On a phone, the verdicts are out of sight.
    setTimeout(() => results.current?.querySelector("h2")?.scrollIntoView({ block: "center" }));
  };
  const paste = (text: string): void => {
    setDraft(text);
    if (text.trim()) handIn({ name: "", text });
    else setFault("There is nothing to grade yet. Paste an answer, or open a file.");
  };
  // Anywhere on the page, since a file that misses would replace it.
  useLayoutEffect(() => {
    if (state.view !== "grade") return;
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") receive(event.dataTransfer.files, { onFile: handIn, onFault: setFault });
    };
    document.ondragover = document.ondrop = onDrag;
    return () => (document.ondragover = document.ondrop = null);
  });

  const advice = graded?.advice ?? (job.error instanceof Refusal ? job.error.reason.advice : []);
  const table = graded?.summary?.table;
  const columns =
    graded?.summary?.columns ?? advice.flatMap(({ option, among }) => (option === "column" ? (among ?? []) : []));
  return (
    <>
      <div class="intro">
        <h1>Grade an answer, or a whole class</h1>
        <p>
          An answer can be each row's column, as in [1, 3, 0, 2], squares such as a2 b4 c1 d3, or a drawing. A gradebook
          is a CSV or JSON table with an answer in each row.
        </p>
      </div>
      <div class="halves">
        <section class="card">
          <h2>The answers</h2>
          <div class="field">
            <label for="answers">Paste answers here, or drop a file on the page</label>
            <textarea
              id="answers"
              rows={5}
              spellcheck={false}
              placeholder="[1, 3, 0, 2]"
              value={draft}
              onInput={(event) => setDraft(event.currentTarget.value)}
            />
          </div>
          <div class="row">
            <Button isPrimary onClick={() => paste(draft)}>
              Grade
            </Button>
            <Button onClick={() => picker.current?.click()}>Open a file</Button>
            {(!draft || draft === EXAMPLE) && <Button onClick={() => paste(EXAMPLE)}>Try an example</Button>}
          </div>
          <FilePicker name="answers" input={picker} onFile={handIn} onFault={setFault} />
          <Alert text={fault} />
        </section>
        <section class="card">
          <h2>The task</h2>
          <TaskFields
            state={state}
            task={task}
            setTask={(next) => {
              setFault(undefined);
              setTask(next);
            }}
            onFault={setFault}
          />
          <ChoiceFields choices={choices} choose={choose} columns={columns} />
        </section>
      </div>
      {answers && (
        <section class="graded" ref={results}>
          <h2>{answers.name ? <bdi>{answers.name}</bdi> : "Verdicts"}</h2>
          <Working job={job} label="Grading" onStop={() => handIn(null)} />
          <div role="status">{graded && <Tally {...graded} />}</div>
          <Offers advice={advice} choices={choices} choose={choose} />
          {graded && (
            <Verdicts {...graded}>
              {table && (
                <Button
                  isPrimary
                  onClick={() =>
                    download(`${answers.name.replace(/\.\w+$/, "") || "answers"}-graded.csv`, [table], "text/csv")
                  }
                >
                  Download the graded table
                </Button>
              )}
            </Verdicts>
          )}
        </section>
      )}
    </>
  );
}
