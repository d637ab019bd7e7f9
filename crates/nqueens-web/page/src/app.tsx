// The frame around the five views.

import type { FunctionComponent, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Crown, Shapes } from "./board/shapes";
import { Count } from "./count/count";
import { Grade } from "./grade/grade";
import { Play } from "./play/play";
import { Share } from "./share/share";
import { encode, VIEWS, type View } from "./state/address";
import { useAddress, type ViewProps } from "./state/use-address";
import { Alert } from "./ui/feedback";
import { ThemeButton } from "./ui/theme";
import { capital } from "./ui/words";
import { Watch } from "./watch/watch";

const COMPONENTS: Record<View, FunctionComponent<ViewProps>> = {
  play: Play,
  watch: Watch,
  count: Count,
  grade: Grade,
  share: Share,
};

export function App(): VNode {
  const { state, change, damage } = useAddress();
  // A view that has been opened stays alive, so that a count goes on while its owner plays.
  const opened = useRef(new Set<View>()).current.add(state.view);
  useEffect(() => {
    document.title = `${capital(state.view)} · N-Queens`;
  }, [state.view]);

  return (
    <>
      <Shapes />
      <header class="top">
        <span class="brand">
          <Crown />
          N-Queens
        </span>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view} href={encode({ ...state, view })} aria-current={view === state.view ? "page" : undefined}>
              {capital(view)}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Alert text={damage} />
        {VIEWS.filter((view) => opened.has(view)).map((view) => {
          const Component = COMPONENTS[view];
          return (
            <div key={view} id={`${view}-view`} hidden={view !== state.view}>
              <Component state={state} change={change} />
            </div>
          );
        })}
      </main>
      <footer>Everything here runs on your own device, and nothing is sent anywhere.</footer>
    </>
  );
}
