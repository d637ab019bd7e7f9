// Work in a Worker, as a component sees it.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { News } from "./calls";
import { Engine, Stopped } from "./engine";

interface Status {
  isRunning: boolean;
  /** From 0 to 1, if the work can tell. */
  progress: number | null;
  error: Error | null;
}

/** `onNews` feeds the job's progress. The engine is stopped with the job, and `signal` can stop others. */
type Work = (engine: Engine, onNews: (news: Pick<News, "progress">) => void, signal: AbortSignal) => Promise<void>;

export interface Job extends Status {
  engine: Engine;
  /** Runs the work, in place of any that is running. */
  start: (work: Work) => void;
  /** Ends any work, and forgets any error. */
  stop: () => void;
}

const IDLE: Status = { isRunning: false, progress: null, error: null };

export function useJob(): Job {
  const [status, setStatus] = useState(IDLE);
  const controls = useMemo(() => {
    const engine = new Engine();
    let current: AbortController | null = null;
    const stop = (): void => {
      if (current) engine.stop();
      current?.abort();
      current = null;
      setStatus(IDLE);
    };
    const start: Job["start"] = (work) => {
      stop();
      const mine = (current = new AbortController());
      const show = (next: Status): void => {
        if (current !== mine) return;
        if (!next.isRunning) current = null;
        setStatus(next);
      };
      show({ ...IDLE, isRunning: true });
      const onNews: Parameters<Work>[1] = ({ progress }) => {
        if (progress !== undefined) show({ isRunning: true, progress, error: null });
      };
      work(engine, onNews, mine.signal).then(
        () => show(IDLE),
        (error: unknown) => show(error instanceof Stopped ? IDLE : { ...IDLE, error: error as Error }),
      );
    };
    return { engine, start, stop };
  }, []);
  useEffect(() => () => controls.engine.stop(), [controls]);
  return { ...status, ...controls };
}
