// Play, pause, step, back and speed.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useKept } from "../state/kept";
import { Button, Select } from "../ui/fields";
import { counted } from "../ui/words";

const SPEEDS = [1, 2, 5, 20, 100, 1000, 20_000].map((speed) => [speed, `${counted(speed, "step")} a second`] as const);

interface TransportProps {
  index: number;
  /** `null` until it is known. */
  last: number | null;
  isPlaying: boolean;
  go: (index: number, isPlaying: boolean) => void;
}

export function Transport(props: TransportProps): VNode {
  const { index, isPlaying } = props;
  const buttons = useRef<HTMLDivElement>(null);
  const go = (index: number, isPlaying: boolean): void => {
    props.go(index, isPlaying);
    // On a phone the board would be below the screen.
    const top = buttons.current?.getBoundingClientRect().top ?? 0;
    if (top > innerHeight / 2) buttons.current?.scrollIntoView({ block: "start" });
  };
  const last = props.last ?? 0;
  const [speed, setSpeed] = useKept("speed", 2);
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    if (!isPlaying) return;
    let [before, due] = [performance.now(), 1];
    let request = requestAnimationFrame(function tick(now) {
      // A tab that was hidden goes on where it was.
      due += (speed * Math.max(0, Math.min(now - before, 250))) / 1000;
      before = now;
      const { index, last, go, isPlaying } = latest.current;
      if (due >= 1 && last !== null && isPlaying) {
        const next = Math.min(last, index + Math.floor(due));
        go(next, next < last);
      }
      due %= 1;
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, speed]);

  return (
    <div class="transport" role="group" aria-label="Playback" ref={buttons}>
      <Button isOff={index === 0} onClick={() => go(index - 1, false)}>
        Back
      </Button>
      <Button isPrimary isOff={last === 0} onClick={() => go(!isPlaying && index === last ? 0 : index, !isPlaying)}>
        {isPlaying ? "Pause" : "Play"}
      </Button>
      <Button isOff={index === last} onClick={() => go(index + 1, false)}>
        Step
      </Button>
      <Button isOff={index === last} onClick={() => go(last, false)}>
        End
      </Button>
      <input
        type="range"
        aria-label="Place in the search"
        min={0}
        max={last}
        value={index}
        onInput={(event) => props.go(event.currentTarget.valueAsNumber, false)}
      />
      <Select label="Speed" value={speed} among={SPEEDS} onChange={setSpeed} />
    </div>
  );
}
