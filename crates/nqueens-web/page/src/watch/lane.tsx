// One algorithm at work: its choice, its board, its sentence, its counters, and its tree or plot.

import type { VNode } from "preact";
import { Picture } from "../board/picture";
import { nameOf } from "../board/squares";
import type { Algorithm } from "../engine/calls";
import { squaresOf } from "../play/position";
import { Working } from "../ui/feedback";
import { Button, Switch, Text } from "../ui/fields";
import { capital, grouped, spaced } from "../ui/words";
import { countersOf, ending, KEYS, marksOf, narrate } from "./narration";
import { Plot } from "./plot";
import { introduce, readSearch, writeSearch } from "./search";
import { Tree } from "./tree";
import type { Plan, Recording } from "./use-recording";

interface LaneProps {
  plan: Plan;
  recording: Recording;
  isPlaying: boolean;
  onChange: (search: string) => void;
}

function Settings({ algorithm, plan, onChange }: LaneProps & { algorithm: Algorithm }): VNode | null {
  const search = readSearch(plan.search);
  const set = (name: string, value: string): void =>
    onChange(writeSearch({ ...search, settings: { ...search.settings, [name]: value } }));
  const fault = (text: string): string | null =>
    /[,:]/.test(text) ? "Write a number without commas, as in 1000 or 0.5." : null;
  return algorithm.settings.length === 0 ? null : (
    <details>
      <summary>Settings</summary>
      {algorithm.settings.map(({ name, help, is_switch }) =>
        is_switch ? (
          <Switch
            key={name}
            label={help}
            value={search.settings[name] === "true"}
            onChange={(on) => set(name, on ? "true" : "")}
          />
        ) : (
          <Text
            key={name}
            label={capital(spaced(name))}
            help={help}
            fault={fault}
            value={search.settings[name] ?? ""}
            onChange={(value) => set(name, value)}
          />
        ),
      )}
    </details>
  );
}

export function Lane(props: LaneProps): VNode {
  const { plan, recording, isPlaying } = props;
  const { job, outline, shown } = recording;
  const { n } = plan.start;
  const algorithm = plan.algorithms.find(({ name }) => name === readSearch(plan.search).name);
  if (!algorithm) return <Working job={job} label="Searching" />;

  const [title, idea] = introduce(algorithm);
  const givens = algorithm.takes_puzzle ? squaresOf(plan.start, "givens", "queens") : [];
  const queens = shown?.frame.queens.filter((queen) => !givens.some((given) => String(given) === String(queen))) ?? [];
  const names = [...givens, ...queens].map((queen) => nameOf(queen, n));
  const Chart = algorithm.grows_a_tree ? Tree : Plot;
  const isOver = shown && shown.index === outline?.heights.length;
  return (
    <section class="lane card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{idea}</p>
      </header>
      <div class="stage">
        <Picture
          n={n}
          queens={queens}
          givens={givens}
          blocks={algorithm.takes_puzzle ? squaresOf(plan.start, "blocks", "crosses") : []}
          description={names.length ? `Queens on ${names.join(", ")}` : "An empty board"}
          {...(shown && marksOf(shown.frame, algorithm))}
        />
        <small>{KEYS[algorithm.view]}</small>
      </div>
      <div class="story">
        <Working job={job} label="Searching" />
        {!outline && !job.isRunning && !job.error && <Button onClick={recording.record}>Run the search</Button>}
        {outline && shown && (
          <>
            <p class="sentence" aria-live={isPlaying ? "off" : "polite"}>
              {(shown.index > 0 || !isOver) && narrate(shown.frame, algorithm, n)}{" "}
              {isOver && <strong>{ending(outline)}</strong>}
            </p>
            <dl class="counters">
              {countersOf(shown.frame, algorithm).map(([name, value]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{grouped(value)}</dd>
                </div>
              ))}
            </dl>
            {outline.heights.length > 0 && <Chart heights={outline.heights} index={shown.index} />}
          </>
        )}
        <Settings {...props} algorithm={algorithm} />
      </div>
    </section>
  );
}
