// The shapes that all boards share.

import type { VNode } from "preact";

const ball = (x: number, y: number): string => `M${x - 5.5} ${y}a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0Z`;

/** A queen, in a square of side 100. */
export const CROWN =
  "M28 67 16 33 33 54 32 24 44 51 50 19 56 51 68 24 67 54 84 33 72 67Q50 61 28 67Z" +
  "M29 71Q50 65 71 71L70 77 76 85Q50 90 24 85L30 77Z" +
  [ball(15.5, 29), ball(32, 20.5), ball(50, 15.5), ball(68, 20.5), ball(84.5, 29)].join("");

export function Shapes(): VNode {
  return (
    <svg class="shapes" aria-hidden="true">
      <defs>
        <path id="crown" d={CROWN} transform="scale(.01)" />
        <marker id="arrowhead" viewBox="0 0 4 4" refX="2" refY="2" markerWidth="3.2" markerHeight="3.2" orient="auto">
          <path d="M0 0 4 2 0 4z" />
        </marker>
      </defs>
    </svg>
  );
}

export function Crown(): VNode {
  return (
    <svg class="crown" viewBox="0 0 1 1" aria-hidden="true">
      <use href="#crown" />
    </svg>
  );
}
