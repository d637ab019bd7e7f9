// The approximate count, with its error bar narrowing as it runs.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Estimate } from "../engine/calls";
import { refusalOf } from "../engine/engine";
import { useJob } from "../engine/use-job";
import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { Alert, Progress } from "../ui/feedback";
import { Form, Select, StartStop, Whole } from "../ui/fields";
import { counted } from "../ui/words";

const PRECISIONS = (["10", "5", "1", "0.2"] as const).map((percent) => [percent, `± ${percent}%`] as const);
const [WIDTH, HEIGHT, MOST_BARS] = [400, 90, 48];

interface Run {
  n: number;
  /** Some of the estimates on the way, and the latest. */
  estimates: Estimate[];
  isFinished: boolean;
}

function Figure({ log10, relativeError }: Estimate): VNode {
  const [power, decimals] = [Math.floor(log10), relativeError < 0.005 ? 3 : 2];
  const [digits, carry] = (10 ** (log10 - power)).toExponential(decimals).split("e");
  return (
    <output>
      {power < 6 ? (
        (10 ** log10).toLocaleString("en", { maximumSignificantDigits: decimals + 1 })
      ) : (
        <>
          {digits} × 10<span class="unseen"> to the power </span>
          <sup>{power + Number(carry)}</sup>
        </>
      )}{" "}
      <span class="error">± {(Math.ceil(1000 * relativeError) / 10).toFixed(1)}%</span>
    </output>
  );
}

function Bars({ estimates, latest }: { estimates: Estimate[]; latest: Estimate }): VNode {
  const reach =
    1.2 * Math.min(Math.max(...estimates.map(({ relativeError }) => relativeError)), 12 * latest.relativeError);
  const bars = estimates.map(({ log10, relativeError }, at) => {
    const x = 6 + (at * (WIDTH - 12)) / Math.max(11, estimates.length - 1);
    const y = (share: number): number => (HEIGHT / 2) * (1 - (10 ** (log10 - latest.log10) * (1 + share) - 1) / reach);
    return `M${x} ${y(relativeError)}V${y(-relativeError)}m-3 0h6M${x - 3} ${y(relativeError)}h6`;
  });
  return (
    <figure class="chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="The error bars of the estimates so far">
        <path class="rule" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="thin" d={bars.slice(0, -1).join("")} />
        <path class="bold" d={bars.at(-1)} />
      </svg>
      <figcaption>
        Each bar is the range of an estimate, from the first to the latest. The true number is in that range about 19
        times in 20.
      </figcaption>
    </figure>
  );
}

export function Approximate({ state: { about: n, precision }, change }: ViewProps): VNode {
  const job = useJob();
  const [kept, setRun] = useKept<Run | null>("estimates", null);
  useLayoutEffect(job.stop, [n, precision]);
  const run = kept?.n === n ? kept : null;
  const latest = run?.estimates.at(-1);

  const estimate = (): void =>
    job.start(async (engine, onNews) => {
      setRun(null);
      // Every so many estimates are kept, and ever fewer as the chart fills.
      let [earlier, seen, stride]: [Estimate[], number, number] = [[], 0, 1];
      const report = await engine.ask(
        { ask: "approximate_count", problem: n, precision: Number(precision) / 100 },
        (news) => {
          onNews(news);
          if (!news.estimate) return;
          setRun({ n, estimates: [...earlier, news.estimate], isFinished: false });
          if (seen++ % stride === 0) earlier.push(news.estimate);
          if (earlier.length === MOST_BARS) [earlier, stride] = [earlier.filter((_, at) => at % 2 === 0), 2 * stride];
        },
      );
      const { log10, relative_error: relativeError } = report;
      if (log10 === null || relativeError === null) throw refusalOf(report);
      setRun({
        n,
        estimates: [...earlier.filter((one) => one.log10 !== log10), { log10, relativeError }],
        isFinished: true,
      });
    });

  return (
    <section class="card" aria-labelledby="approximate">
      <h2 id="approximate">Approximately</h2>
      <p>Random trials give an estimate for up to 2,000 queens. It gets better as it runs.</p>
      <Form onSubmit={estimate}>
        <Whole label="Queens" value={n} onChange={(about) => change({ about })} />
        <Select
          label="Precision"
          value={precision}
          among={PRECISIONS}
          onChange={(precision) => change({ precision })}
        />
        <StartStop label="Estimate" {...job} />
      </Form>
      <Alert text={job.error?.message} />
      {job.isRunning && <Progress label="Estimating" fraction={job.progress} />}
      <div class="result" role="status" aria-busy={job.isRunning}>
        {run && latest && (
          <>
            <Figure {...latest} />
            <p>
              solutions for {counted(n, "queen")}
              {run.isFinished ? "" : job.isRunning ? ", so far" : ", when it was stopped"}.
            </p>
          </>
        )}
      </div>
      {run && latest && <Bars estimates={run.estimates} latest={latest} />}
    </section>
  );
}
