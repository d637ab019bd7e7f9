// One solution of a huge board, to zoom into.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { refusalOf } from "../engine/engine";
import { useJob } from "../engine/use-job";
import { MAX_HUGE } from "../state/address";
import { useKept } from "../state/kept";
import type { ViewProps } from "../state/use-address";
import { Alert, download, Progress } from "../ui/feedback";
import { Button, Form, Seed, StartStop, Whole } from "../ui/fields";
import { counted, duration, grouped } from "../ui/words";
import { NEAR, paint, windowOn } from "./sky";

const NEAREST = 12;

/** As the command's format `list`. It is written in pieces, between which the page can breathe. */
async function save(columns: Uint32Array): Promise<void> {
  const [parts, piece]: [Blob[], number] = [[], 200_000];
  for (let at = 0; at < columns.length; at += piece) {
    parts.push(new Blob([at ? ", " : "", columns.subarray(at, at + piece).join(", ")]));
    await new Promise((resume) => setTimeout(resume));
  }
  download(`${columns.length}-queens.txt`, ["[", ...parts, "]\n"], "text/plain");
}

function Viewer({ columns }: { columns: Uint32Array }): VNode {
  const n = columns.length;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [zoom, setZoom] = useState(0);
  const [row, setRow] = useState(Math.floor(n / 2));
  const [inView, setInView] = useState(n);
  const side = Math.round(n * Math.min(1, NEAREST / n) ** (zoom / 100));
  useEffect(() => {
    if (canvas.current) setInView(paint(canvas.current, columns, windowOn(columns, row, side)));
  }, [columns, row, side]);
  const words = `${grouped(side)} × ${grouped(side)} squares, with ${counted(inView, "queen")}`;
  return (
    <figure class="sky">
      <canvas ref={canvas} width={600} height={600} role="img" aria-label={`A picture of ${words}`} />
      <figcaption>
        In view: {words}.{side > NEAR && " Zoom in to see each queen on her square."}
      </figcaption>
      <label>
        Zoom
        <input
          type="range"
          min={0}
          max={100}
          value={zoom}
          onInput={(event) => setZoom(event.currentTarget.valueAsNumber)}
        />
      </label>
      <label>
        Row
        <input
          type="range"
          min={0}
          max={n - 1}
          value={row}
          onInput={(event) => setRow(event.currentTarget.valueAsNumber)}
        />
      </label>
    </figure>
  );
}

export function Huge({ state: { huge: n, hugeSeed: seed }, change }: ViewProps): VNode {
  const job = useJob();
  const key = `${n} ${seed}`;
  const [found, setFound] = useState<{ key: string; columns: Uint32Array; seconds: number }>();
  const [lastSolved, setLastSolved] = useKept("huge", "");
  const solve = (): void =>
    job.start(async (engine, onNews) => {
      const report = await engine.ask({ ask: "solve", problem: n, options: { seed } }, onNews);
      engine.stop();
      if (!report.columns) throw refusalOf(report);
      setFound({ key, columns: report.columns, seconds: report.seconds });
      setLastSolved(key);
    });
  useLayoutEffect(job.stop, [key]);
  // The board is too large to keep over a reload, and its seed makes it again.
  useLayoutEffect(() => {
    if (lastSolved === key) solve();
  }, []);
  const shown = found?.key === key ? found : undefined;
  return (
    <section class="card" aria-labelledby="huge">
      <h2 id="huge">A million queens</h2>
      <p>Finding just one solution is quick, even on a huge board. The same seed always gives the same one.</p>
      <Form onSubmit={solve}>
        <Whole label="Queens" value={n} most={MAX_HUGE} onChange={(huge) => change({ huge })} />
        <Seed value={seed} onChange={(hugeSeed) => change({ hugeSeed })} />
        <StartStop label="Solve" {...job} />
      </Form>
      <Alert text={job.error?.message} />
      {job.isRunning && <Progress label="Solving" fraction={job.progress} />}
      <div role="status">
        {shown && <p>Solved in {duration(shown.seconds)}, and checked: no queen attacks another.</p>}
      </div>
      {shown && <Viewer key={key} columns={shown.columns} />}
      {shown && <Button onClick={() => void save(shown.columns)}>Download the solution</Button>}
    </section>
  );
}
