// A search, run once in a Worker of its own, and its picture at any step.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Algorithm, Frame, Outline } from "../engine/calls";
import { refusalOf } from "../engine/engine";
import { type Job, useJob } from "../engine/use-job";
import type { Position } from "../play/position";
import { readSearch, requestFor } from "./search";

export interface Recording {
  job: Job;
  /** Runs it again, after a stop. */
  record: () => void;
  outline?: Outline;
  shown?: { index: number; frame: Frame };
}

export interface Plan {
  algorithms: Algorithm[];
  /** As in the address. Without one, nothing runs. */
  search: string;
  start: Position;
  seed: string;
}

export function useRecording({ algorithms, search, start, seed }: Plan, index: number): Recording {
  const key = JSON.stringify([search, start, seed]);
  const job = useJob();
  const [known, setKnown] = useState<{
    key: string;
    outline: Outline;
    isFetching: boolean;
    shown?: Recording["shown"];
  }>();
  const record = (): void => {
    setKnown(undefined);
    job.start(async (engine) => {
      if (search === "") return;
      const wanted = readSearch(search);
      const algorithm = algorithms.find(({ name }) => name === wanted.name);
      if (!algorithm)
        throw new Error(`This link is damaged: no algorithm “${wanted.name}” can be watched. Choose one.`);
      const outline = await engine.call("record", { request: requestFor(algorithm, wanted, start, seed) });
      if (outline.report.status === "wrong") throw refusalOf(outline.report);
      setKnown({ key, outline, isFetching: false });
    });
  };
  useLayoutEffect(record, [key]);

  // One picture is fetched at a time, so a slow device skips pictures and never falls behind.
  const current = known?.key === key ? known : undefined;
  const wanted = Math.min(index, current?.outline.heights.length ?? 0);
  useLayoutEffect(() => {
    if (!current || current.isFetching || current.shown?.index === wanted) return;
    current.isFetching = true;
    job.engine.call("frame", { index: wanted }).then(
      (frame) =>
        setKnown((now) => (now === current ? { ...now, isFetching: false, shown: { index: wanted, frame } } : now)),
      () => setKnown((now) => (now === current ? undefined : now)),
    );
  }, [current, wanted]);
  return { job, record, outline: current?.outline, shown: current?.shown };
}
