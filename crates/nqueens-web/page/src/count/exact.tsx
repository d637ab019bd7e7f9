// The exact count.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../board/squares";
import { Refusal } from "../engine/engine";
import { useJob } from "../engine/use-job";
import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { Alert, Progress } from "../ui/feedback";
import { Form, Select, StartStop, Whole } from "../ui/fields";
import { counted, duration, grouped } from "../ui/words";
import { countShards, newTally, type Tally } from "./shards";

const CORES = navigator.hardwareConcurrency || 1;

function shareDone({ shards }: Tally): number {
  return shards.filter(Boolean).length / shards.length;
}

function percent(fraction: number): string {
  return `${(Math.floor(1000 * fraction) / 10).toFixed(1)}%`;
}

export function Exact({ state: { exact: n }, change }: ViewProps): VNode {
  const job = useJob();
  const [cores, setCores] = useKept("cores", CORES);
  const [kept, setTally] = useKept<Tally | null>("tally", null);
  const run = useRef({ started: 0, from: 0 });
  useLayoutEffect(job.stop, [n]);
  const tally = kept?.n === n ? kept : null;
  const halfDone = tally && tally.total === undefined && shareDone(tally) < 1 ? tally : null;

  const count = (): void =>
    job.start(async (_, onNews, signal) => {
      const from = halfDone ?? newTally(n, cores);
      run.current = { started: performance.now(), from: shareDone(from) };
      const onProgress = (progress: number): void => onNews({ progress });
      setTally(await countShards(from, { workers: cores, signal, onProgress, onShard: setTally }));
    });
  const timeLeft = (progress: number): string => {
    const [seconds, done] = [(performance.now() - run.current.started) / 1000, progress - run.current.from];
    return seconds > 1 && done > 0 ? `, about ${duration((seconds * (1 - progress)) / done)} left` : "";
  };
  const isTooLarge = job.error instanceof Refusal && job.error.reason.advice.some(({ remedy }) => remedy === "run");

  return (
    <section class="card" aria-labelledby="exact">
      <h2 id="exact">Exactly</h2>
      <p>Count every solution. Each extra queen takes about five times as long. Try 18 or 20.</p>
      <Form onSubmit={count}>
        <Whole label="Queens" value={n} onChange={(exact) => change({ exact })} />
        <Select label="Cores" value={cores} among={range(CORES).map((index) => index + 1)} onChange={setCores} />
        <StartStop label={halfDone ? "Go on" : "Count"} {...job} />
      </Form>
      <Alert text={job.error && `${job.error.message}${isTooLarge ? " A larger board can be estimated." : ""}`} />
      {job.isRunning && (
        <div class="result">
          <Progress label="Counting" fraction={job.progress} />
          <p>{job.progress === null ? "Starting" : `${percent(job.progress)} done${timeLeft(job.progress)}`}</p>
        </div>
      )}
      <div class="result" role="status">
        {!job.isRunning && halfDone && (
          <p>Stopped, with {percent(shareDone(halfDone))} of the work kept. There is no count yet.</p>
        )}
        {!job.isRunning && tally?.total !== undefined && (
          <>
            <output>{grouped(tally.total)}</output>
            <p>
              {tally.total === "1" ? "solution" : "solutions"} for {counted(n, "queen")}, counted in{" "}
              {duration(tally.seconds)}.
            </p>
          </>
        )}
      </div>
    </section>
  );
}
