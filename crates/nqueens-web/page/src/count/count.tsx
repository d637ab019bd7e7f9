// Count: exactly, approximately, and one solution of a huge board.

import type { VNode } from "preact";
import type { ViewProps } from "../state/use-address";
import { Approximate } from "./approximate";
import { Exact } from "./exact";
import { Huge } from "./huge";

export function Count(props: ViewProps): VNode {
  return (
    <>
      <div class="intro">
        <h1>How many solutions are there?</h1>
        <p>
          Eight queens can stand safely on a chessboard in 92 ways. Nobody knows a formula for that number, so small
          boards are counted, and large ones estimated.
        </p>
      </div>
      <div class="counts">
        <Exact {...props} />
        <Approximate {...props} />
        <Huge {...props} />
      </div>
    </>
  );
}
