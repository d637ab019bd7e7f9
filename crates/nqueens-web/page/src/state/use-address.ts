// Keeps the page's state and its address the same.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { decode, encode, INITIAL, type State } from "./address";
import { keep, recall } from "./kept";

/** Browsers refuse to rewrite the address more than about ten times a second. */
const PAUSE_MS = 120;

export interface ViewProps {
  state: State;
  change: (changes: Partial<State>) => void;
}

interface Reading {
  state: State;
  damage: string | null;
}

function read(hash: string, fallback: () => State): Reading {
  try {
    return { state: decode(hash), damage: null };
  } catch (error) {
    const cause = (error as Error).message;
    return { state: fallback(), damage: `This link is damaged: ${cause}. Ask for it again, and copy all of it.` };
  }
}

function lastOfThisTab(): State {
  return read(String(recall("address")), () => INITIAL).state;
}

export function useAddress(): ViewProps & Reading {
  const [reading, setReading] = useState(() => read(location.hash, lastOfThisTab));
  const { change, follow, enter } = useMemo(() => {
    let { state } = reading;
    let isPaused = false;
    let entered: unknown;
    // The history's entries since the last link was opened have this mark. Going back among them changes only the view.
    let mark = (history.state as number | null) ?? Math.random();
    const write = (): void => {
      const hash = encode(state);
      if (isPaused || (hash === location.hash && history.state === mark)) return;
      history.replaceState(mark, "", hash);
      isPaused = true;
      setTimeout(() => {
        isPaused = false;
        write();
      }, PAUSE_MS);
    };
    const show = (next: Reading): void => {
      state = next.state;
      setReading(next);
      keep("address", encode(state));
      write();
    };
    keep("address", encode(state));
    history.replaceState(mark, "");
    return {
      change: (changes: Partial<State>) => show({ state: { ...state, ...changes }, damage: null }),
      // The event's own address, since a pending write may have replaced the current one.
      follow: ({ newURL }: HashChangeEvent) => {
        const next = read(new URL(newURL).hash, () => state);
        const same = { ...state, view: next.state.view };
        const isSameWork = next.damage === null && entered === mark;
        if (!isSameWork && encode(next.state) !== encode(same)) mark = Math.random();
        show(isSameWork ? { state: same, damage: null } : next);
      },
      enter: (event: PopStateEvent) => {
        entered = event.state;
      },
    };
  }, []);
  useLayoutEffect(() => {
    addEventListener("popstate", enter);
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("popstate", enter);
      removeEventListener("hashchange", follow);
    };
  }, [follow, enter]);
  return { ...reading, change };
}
