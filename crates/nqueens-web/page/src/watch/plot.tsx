// The attacking pairs of a search against its steps.

import type { VNode } from "preact";
import { useId, useMemo } from "preact/hooks";
import { grouped } from "../ui/words";

const [WIDTH, HEIGHT, EDGE] = [400, 150, 7];

function draw(heights: number[]): {
  line: string;
  most: number;
  x: (at: number) => number;
  y: (pairs: number) => number;
} {
  const most = heights.reduce((one, other) => Math.max(one, other), 1);
  const x = (at: number): number => EDGE + (at * (WIDTH - 2 * EDGE)) / Math.max(1, heights.length - 1);
  const y = (pairs: number): number => HEIGHT - EDGE - (pairs * (HEIGHT - 2 * EDGE)) / most;
  // Steps that share a column of pixels are drawn as their range.
  const span = Math.ceil(heights.length / WIDTH);
  let line = "";
  for (let at = 0; at < heights.length; at += span) {
    const some = heights.slice(at, at + span);
    line += `${at ? "L" : "M"}${x(at).toFixed(1)} ${y(Math.max(...some)).toFixed(1)}V${y(Math.min(...some)).toFixed(1)}`;
  }
  return { line, most, x, y };
}

export function Plot({ heights, index }: { heights: number[]; index: number }): VNode {
  const { line, most, x, y } = useMemo(() => draw(heights), [heights]);
  const [past, now] = [useId(), heights[index - 1]];
  return (
    <figure class="chart">
      <div class="axis" aria-hidden="true">
        <span>{most}</span>
        <span>0</span>
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Attacking pairs over the search, from ${most} at most to ${heights.at(-1) ?? 0} at the end.`}
      >
        <clipPath id={past}>
          <rect width={now === undefined ? 0 : x(index - 1)} height={HEIGHT} />
        </clipPath>
        <path class="rule" d={`M0 ${y(0)}H${WIDTH}M0 ${y(most)}H${WIDTH}`} />
        <path class="thin" d={line} />
        <path class="bold line" d={line} clip-path={`url(#${past})`} />
        {now !== undefined && <path class="bold dots" d={`M${x(index - 1)} ${y(now)}h0`} />}
      </svg>
      <figcaption>
        Attacking pairs over all {grouped(heights.length)} boards of the search. The dot is the board now.
      </figcaption>
    </figure>
  );
}
