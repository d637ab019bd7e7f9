// Watch: one algorithm, or two side by side.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Algorithm } from "../engine/calls";
import { useJob } from "../engine/use-job";
import { sizes } from "../play/new-board";
import { emptyBoard, positionOf } from "../play/position";
import type { State } from "../state/address";
import type { ViewProps } from "../state/use-address";
import { Alert } from "../ui/feedback";
import { Button, Seed, Select } from "../ui/fields";
import { randomSeed } from "../ui/words";
import { Lane } from "./lane";
import { introduce, readSearch } from "./search";
import { Transport } from "./transport";
import { useRecording } from "./use-recording";

const STARTS = [
  ["empty", "Empty board"],
  ["play", "Board in Play"],
] as const;

export function Watch(props: ViewProps): VNode {
  const job = useJob();
  const [algorithms, setAlgorithms] = useState<Algorithm[]>();
  useLayoutEffect(() => {
    job.start(async (engine) => {
      setAlgorithms(await engine.call("algorithms", {}));
      engine.stop();
    });
  }, []);
  return (
    <>
      <div class="intro">
        <h1>Watch a computer solve it</h1>
        <p>
          An algorithm is a recipe for placing the queens so that none attacks another. Play one, go step by step, or
          let two race.
        </p>
      </div>
      <Alert text={job.error?.message} />
      {algorithms && props.state.view === "watch" && <Lanes {...props} algorithms={algorithms} />}
    </>
  );
}

function Lanes({ state, change, algorithms }: ViewProps & { algorithms: Algorithm[] }): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const start = state.from === "play" ? positionOf(state) : emptyBoard(state.size);
  const useLane = (key: "first" | "second") => {
    const plan = { algorithms, search: state[key], start, seed: state.seed };
    return { key, plan, recording: useRecording(plan, state.step) };
  };
  const lanes = [useLane("first"), useLane("second")].filter(({ plan }) => plan.search !== "");
  const isKnown = lanes.every(({ recording }) => !recording.job.isRunning);
  const last = isKnown ? Math.max(0, ...lanes.map(({ recording }) => recording.outline?.heights.length ?? 0)) : null;
  const restart = (changes: Partial<State>): void => {
    setPlaying(false);
    change({ ...changes, step: 0 });
  };
  const go = (step: number, isPlaying: boolean): void => {
    setPlaying(isPlaying);
    change({ step });
  };
  const choices = algorithms.map((algorithm) => [algorithm.name, introduce(algorithm)[0]] as const);
  const [first, second] = [readSearch(state.first).name, readSearch(state.second).name];
  const isRandom = algorithms.some(({ name, is_random }) => is_random && [first, second].includes(name));
  return (
    <>
      <div class="row choices">
        <Select label="Algorithm" value={first} among={choices} onChange={(first) => restart({ first })} />
        <Select
          label="Race against"
          value={second}
          among={[["", "Nothing"], ...choices]}
          onChange={(second) => restart({ second })}
        />
        <Select label="Start from" value={state.from} among={STARTS} onChange={(from) => restart({ from })} />
        {state.from === "empty" && (
          <Select label="Size" value={state.size} among={sizes(1)} onChange={(size) => restart({ size })} />
        )}
        {isRandom && <Seed value={state.seed} onChange={(seed) => restart({ seed })} />}
        {isRandom && <Button onClick={() => restart({ seed: randomSeed() })}>New seed</Button>}
      </div>
      <Transport index={Math.min(state.step, last ?? 0)} last={last} isPlaying={isPlaying} go={go} />
      <div class={lanes.length > 1 ? "lanes two" : "lanes"}>
        {lanes.map(({ key, plan, recording }) => (
          <Lane
            key={key}
            plan={plan}
            recording={recording}
            isPlaying={isPlaying}
            onChange={(search) => restart({ [key]: search })}
          />
        ))}
      </div>
    </>
  );
}
