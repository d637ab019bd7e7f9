// The buttons that ask about the position, and their answer.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useJob } from "../engine/use-job";
import { Working } from "../ui/feedback";
import { Button } from "../ui/fields";
import { type Advice, hint, ways } from "./advice";
import type { Position } from "./position";

interface HelpProps {
  position: Position;
  move: (position: Position) => void;
  advice: Advice | null;
  setAdvice: (advice: Advice | null) => void;
  /** How many puzzles of their own the player has finished making. Each is asked about. */
  finished: number;
  children: ComponentChildren;
}

export function Help({ position, move, advice, setAdvice, finished, children }: HelpProps): VNode {
  const job = useJob();
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    job.stop();
    setAdvice(null);
  }, [JSON.stringify(position)]);
  const countWays = (): void => job.start((engine) => ways(engine, position, setAdvice));
  useLayoutEffect(() => {
    if (finished > 0) countWays();
  }, [finished]);
  useLayoutEffect(() => {
    // On a phone it would appear below the screen.
    document.querySelector("#play-view .advice")?.scrollIntoView({ block: "nearest" });
  }, [advice?.text]);
  const taken = advice?.taken;
  const take = (next: Position): void => {
    move(next);
    // The button that had the focus is about to go.
    buttons.current?.querySelector("button")?.focus();
  };
  return (
    <section class="card">
      <h2>Help</h2>
      <div class="row" ref={buttons}>
        <Button isPrimary onClick={() => job.start(async (engine) => setAdvice(await hint(engine, position)))}>
          Hint
        </Button>
        <Button onClick={countWays}>Can it be finished?</Button>
      </div>
      <div aria-live="polite">
        {advice && (
          <div class="advice">
            <h3>{advice.title}</h3>
            <p>{advice.text}</p>
            {!!advice.chain?.length && (
              <ol>
                {advice.chain.map((words) => (
                  <li key={words}>{words}</li>
                ))}
              </ol>
            )}
            {!!advice.marks?.reasons?.length && <small>Dashed frames mark the squares that this rests on.</small>}
            {taken && <Button onClick={() => take(taken.position)}>{taken.label}</Button>}
          </div>
        )}
      </div>
      <Working job={job} label="Searching" />
      {children}
    </section>
  );
}
