// Share: links, and a sheet of puzzles on paper.

import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { cleared, positionOf } from "../play/position";
import { encode, INITIAL, type State } from "../state/address";
import type { ViewProps } from "../state/use-address";
import { Button } from "../ui/fields";
import { Sheet } from "./sheet";

function Link({ label, to }: { label: string; to: Partial<State> }): VNode {
  const [id, input] = [useId(), useRef<HTMLInputElement>(null)];
  const [said, setSaid] = useState({ address: "", text: "" });
  const address = new URL(encode({ ...INITIAL, ...to }), location.href).href;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      setSaid({ address, text: "Copied." });
    } catch {
      input.current?.select();
      setSaid({ address, text: "This browser will not let the page copy. The link is selected, for you to copy." });
    }
  };
  return (
    <div class="field link">
      <label for={id}>{label}</label>
      <input id={id} ref={input} readOnly value={address} onFocus={(event) => event.currentTarget.select()} />
      <Button onClick={() => void copy()}>
        Copy<span class="unseen"> the link: {label}</span>
      </Button>
      <small role="status">{said.address === address && said.text}</small>
    </div>
  );
}

export function Share(props: ViewProps): VNode {
  const { first, second, from, size, seed, step } = props.state;
  const position = positionOf(props.state);
  return (
    <>
      <div class="intro">
        <h1>Share a puzzle, or set homework</h1>
        <p>
          A link holds the whole board, so whoever opens it sees what you see. Or print a sheet of puzzles, with its
          key.
        </p>
      </div>
      <div class="halves">
        <section class="card links">
          <h2>Links</h2>
          <Link label="The puzzle in Play, without your moves" to={cleared(position)} />
          <Link label="The position in Play, with your moves" to={position} />
          <Link
            label="The search in Watch, at its step"
            to={{ view: "watch", first, second, from, seed, step, ...(from === "play" ? position : { size }) }}
          />
          {location.protocol === "file:" && (
            <small>
              This page is a file on your device, so these links work only here. Send the file too. Whoever opens it can
              add the end of a link, from the #, to its address.
            </small>
          )}
        </section>
        <Sheet {...props} />
      </div>
    </>
  );
}
