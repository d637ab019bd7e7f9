// The tree of a backtracking search, as far as it has grown.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

const [WIDTH, HEIGHT, EDGE] = [400, 170, 9];
/** So many branches fit side by side. A wider tree scrolls. */
const MOST_BRANCHES = 40;

interface Layout {
  /** A node has the number of the step that made it, and the root has 0. Each array has an entry for each step. */
  parents: Int32Array;
  /** The node that the search is at after the step. */
  current: Int32Array;
  /** How many branches have ended before it. A first child stands under her parent. */
  branches: Int32Array;
  depths: number[];
  deepest: number;
}

function layOut(heights: number[]): Layout {
  const depths = [0, ...heights];
  const [parents, current, branches] = [
    new Int32Array(depths.length),
    new Int32Array(depths.length),
    new Int32Array(depths.length),
  ];
  let [node, branch, deepest, wasDown] = [0, 0, 1, true];
  heights.forEach((depth, before) => {
    const isDown = depth > (depths[before] ?? 0);
    if (isDown && !wasDown) branch++;
    if (isDown) parents[before + 1] = node;
    node = isDown ? before + 1 : (parents[node] ?? 0);
    current[before + 1] = node;
    branches[before + 1] = branch;
    deepest = Math.max(deepest, depth);
    wasDown = isDown;
  });
  return { parents, current, branches, depths, deepest };
}

export function Tree({ heights, index }: { heights: number[]; index: number }): VNode {
  const { parents, current, branches, depths, deepest } = useMemo(() => layOut(heights), [heights]);
  const at = (values: ArrayLike<number>, step: number): number => values[step] ?? 0;
  const across = Math.min(MOST_BRANCHES, Math.max(8, at(branches, index)));
  const first = Math.max(0, at(branches, index) - across);
  const x = (node: number): number =>
    Math.max(-EDGE, EDGE + ((at(branches, node) - first) * (WIDTH - 2 * EDGE)) / across);
  const y = (node: number): number => EDGE + (at(depths, node) * (HEIGHT - 2 * EDGE)) / deepest;
  const edge = (node: number): string => {
    const parent = at(parents, node);
    const bend = Math.min(6, x(node) - x(parent), y(node) - y(parent));
    return `M${x(parent)} ${y(parent)}H${x(node) - bend}q${bend} 0 ${bend} ${bend}V${y(node)}`;
  };
  const dot = (node: number): string => `M${x(node)} ${y(node)}h0`;

  const nodes: number[] = [];
  for (let step = index; step > 0 && at(branches, step) >= first; step--)
    if (at(current, step) === step) nodes.push(step);
  const path: number[] = [];
  for (let node = at(current, index); node > 0; node = at(parents, node)) path.push(node);
  const deadEnds = nodes.filter((node) => node < index && at(current, node + 1) !== node + 1);
  return (
    <figure class="chart">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`The search tree. The search is at depth ${path.length}.`}
      >
        <path class="thin" d={nodes.map(edge).join("")} />
        <path
          class="thin dots"
          d={nodes
            .filter((node) => !deadEnds.includes(node))
            .map(dot)
            .join("")}
        />
        <path class="ends" d={deadEnds.map((node) => `${dot(node)}m-3-3l6 6m0-6l-6 6`).join("")} />
        <path class="bold" d={path.map(edge).join("")} />
        <path class="bold dots" d={[0, ...path].map(dot).join("")} />
      </svg>
      <figcaption>
        The search tree. Each dot is a queen, each × a dead end, and the thick line is the board now.
      </figcaption>
    </figure>
  );
}
