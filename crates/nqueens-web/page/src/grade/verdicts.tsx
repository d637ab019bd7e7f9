// Each verdict on its board, a page at a time.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Picture } from "../board/picture";
import { LETTERS, nameOf } from "../board/squares";
import { MAX_DRAWN } from "../engine/calls";
import type { Square, Verdict } from "../engine/reports";
import { Button, Segments } from "../ui/fields";
import { counted, grouped, sentence } from "../ui/words";
import { type Graded, MAX_KEPT } from "./grading";

const PAGE = 24;

const STATUS_WORDS: Record<Verdict["status"], string> = {
  valid: "✓ Right",
  invalid: "✗ Wrong",
  empty: "– No answer",
  unreadable: "? Unreadable",
  unpaired: "? No puzzle",
  undecided: "? Undecided",
};

function Board({ n, board, conflicts, puzzle }: Verdict): VNode | null {
  if (n === null || n === 0) return null;
  if (n > MAX_DRAWN) return <small>A board of {counted(n, "row")} is too large to draw.</small>;
  if (!board) return null;
  const clues = puzzle?.n === n ? puzzle : null;
  const isGiven = (queen: Square): boolean => !!clues?.placed.some((given) => String(given) === String(queen));
  const missing = clues?.placed.filter((given) => !board.some((queen) => String(given) === String(queen)));
  const description =
    n <= LETTERS.length
      ? `Queens on ${board.map((queen) => nameOf(queen, n)).join(", ")}`
      : counted(board.length, "queen");
  return (
    <Picture
      n={n}
      queens={board.filter((queen) => !isGiven(queen))}
      givens={board.filter(isGiven)}
      ghosts={missing}
      reasons={missing}
      blocks={clues?.blocked}
      conflicts={conflicts}
      description={description}
    />
  );
}

function Card({ verdict }: { verdict: Verdict }): VNode {
  const { status, label, line, n, reason, violations = [] } = verdict;
  const words = [reason ?? `a solution for ${counted(n ?? 0, "queen")}`, ...violations];
  return (
    <li class={`card verdict ${status}`}>
      <h3>
        <bdi>{label ?? `Line ${line}`}</bdi>
      </h3>
      <strong>{STATUS_WORDS[status]}</strong>
      <Board {...verdict} />
      <p>{words.map((text) => sentence({ option: null, text })).join(" ")}</p>
    </li>
  );
}

const total = (counts: Graded["counts"]): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** How the answers fared, and what the grader took them to be. */
export function Tally({ counts, notes, summary }: Graded): VNode {
  const statuses = Object.keys(STATUS_WORDS) as Verdict["status"][];
  const unanswered = summary?.unanswered.length ?? 0;
  return (
    <>
      <p class="tally">
        <span>
          {counted(total(counts), "answer")}
          {summary?.column && (
            <>
              , from the column “<bdi>{summary.column}</bdi>”
            </>
          )}
          .
        </span>
        {total(counts) > 1 &&
          statuses.map(
            (status) =>
              counts[status] && (
                <strong key={status} class={status}>
                  {STATUS_WORDS[status]}: {grouped(counts[status])}
                </strong>
              ),
          )}
      </p>
      {unanswered > 0 && <p>No answer was found for {counted(unanswered, "puzzle")}.</p>}
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </>
  );
}

export function Verdicts({ verdicts, counts, children }: Graded & { children: ComponentChildren }): VNode {
  const [which, setWhich] = useState<"all" | "others">("all");
  const [wantedPage, setPage] = useState(0);
  const listed = which === "all" ? verdicts : verdicts.filter(({ status }) => status !== "valid");
  const pages = Math.ceil(listed.length / PAGE);
  const page = Math.max(0, Math.min(wantedPage, pages - 1));
  return (
    <>
      <div class="row">
        {children}
        {verdicts.length > 1 && (
          <Segments
            label="Which answers to show"
            value={which}
            among={[
              ["all", "All"],
              ["others", "Not right"],
            ]}
            onChange={setWhich}
          />
        )}
        {pages > 1 && (
          <>
            <Button isOff={page === 0} onClick={() => setPage(page - 1)}>
              Previous
            </Button>
            <Button isOff={page === pages - 1} onClick={() => setPage(page + 1)}>
              Next
            </Button>
            <span role="status">
              Page {grouped(page + 1)} of {grouped(pages)}
            </span>
          </>
        )}
      </div>
      {total(counts) > verdicts.length && (
        <small>
          The page shows up to {grouped(MAX_KEPT)} right answers, and as many others. The table has them all.
        </small>
      )}
      <ul class="verdicts">
        {listed.slice(page * PAGE, (page + 1) * PAGE).map((verdict, at) => (
          <Card key={at} verdict={verdict} />
        ))}
      </ul>
    </>
  );
}
