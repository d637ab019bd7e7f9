// An exact count, shared among Workers. They have no memory in common, so each takes shards until none is left.

import { range } from "../board/squares";
import { Engine, refusalOf, Stopped } from "../engine/engine";
import type { Options } from "../engine/reports";

export interface Tally {
  n: number;
  /** For each shard, its units and its thirds once it is counted. */
  shards: ([units: number, thirds: string] | null)[];
  seconds: number;
  total?: string;
}

/** Several shards for each Worker even out fast and slow cores, and little is lost by a stop. */
export function newTally(n: number, workers: number): Tally {
  const count = n < 15 ? 1 : workers * (n < 22 ? 8 : 64);
  return { n, shards: range(count).map(() => null), seconds: 0 };
}

/** The toolkit's default for each Worker, unless that would add up to over a quarter of the device's memory. */
function memoryOf(workers: number): Options {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  const share = Math.floor((gigabytes * 256) / workers);
  return share < 256 ? { memory: `${Math.max(share, 64)}MiB` } : {};
}

interface Counting {
  workers: number;
  signal: AbortSignal;
  /** The share of the whole count that is done. */
  onProgress: (fraction: number) => void;
  onShard: (tally: Tally) => void;
}

/** Counts the shards that the tally lacks. */
export async function countShards(from: Tally, { workers, signal, onProgress, onShard }: Counting): Promise<Tally> {
  const engines = range(workers).map(() => new Engine());
  const stopAll = (): void => engines.forEach((engine) => engine.stop());
  signal.addEventListener("abort", stopAll);
  const { n } = from;
  const shards = [...from.shards];
  const waiting = range(shards.length).filter((index) => !shards[index]);
  const fractions = shards.map((sum): number => (sum ? 1 : 0));
  const started = performance.now();
  const tally = (): Tally => ({ n, shards: [...shards], seconds: from.seconds + (performance.now() - started) / 1000 });
  const advance = (index: number, fraction: number): void => {
    fractions[index] = fraction;
    onProgress(fractions.reduce((sum, one) => sum + one) / shards.length);
  };
  const work = async (engine: Engine): Promise<void> => {
    for (let index = waiting.shift(); index !== undefined; index = waiting.shift()) {
      const mine = index;
      const report = await engine.ask(
        { ask: "count_shard", problem: n, shard: `${mine}/${shards.length}`, options: memoryOf(workers) },
        ({ progress }) => advance(mine, progress ?? fractions[mine] ?? 0),
      );
      if (report.units === null || report.thirds === null) throw refusalOf(report);
      shards[mine] = [report.units, report.thirds];
      advance(mine, 1);
      onShard(tally());
      if (signal.aborted) throw new Stopped();
    }
  };
  try {
    await Promise.all(engines.map(work));
    const total = await engines[0]?.call("total", { n, shards: shards.filter((sum) => sum !== null) });
    return { ...tally(), total };
  } finally {
    stopAll();
  }
}
