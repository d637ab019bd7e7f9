// Labelled controls.

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SEED } from "../state/address";
import { capital, grouped, spaced } from "./words";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

type Choices<T> = readonly (T | readonly [value: T, words: string])[];

function labelled<T extends string | number>(choices: Choices<T>): (readonly [T, string])[] {
  return choices.map((one) => (typeof one === "object" ? one : [one, capital(spaced(String(one)))]));
}

export function Select<T extends string | number>(props: FieldProps<T> & { among: Choices<T> }): VNode {
  const id = useId();
  const choices = labelled(props.among);
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={({ currentTarget }) => props.onChange(choices[currentTarget.selectedIndex]?.[0] ?? props.value)}
      >
        {choices.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few choices that are all in sight. */
export function Segments<T extends string>({
  label,
  value,
  onChange,
  among,
}: FieldProps<T> & { among: Choices<T> }): VNode {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {labelled(among).map(([one, words]) => (
        <label key={one}>
          <input type="radio" name={name} checked={one === value} onChange={() => onChange(one)} />
          <span>{words}</span>
        </label>
      ))}
    </div>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface TextProps extends FieldProps<string> {
  /** Says what is wrong with some text, if anything is. */
  fault?: (text: string) => string | null;
  help?: string;
  /** Otherwise a phone offers its keys for numbers. */
  isWords?: boolean;
}

/** It hands on its text once that is typed and right. Wrong text holds up its form, and says why. */
export function Text({ label, value, onChange, fault, help, isWords }: TextProps): VNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(value);
  const [shown, setShown] = useState<string | null>(null);
  useLayoutEffect(() => {
    setText(value);
    setShown(null);
    input.current?.setCustomValidity("");
  }, [value]);
  const commit = (field: HTMLInputElement): void => {
    const found = fault?.(field.value.trim()) ?? null;
    field.setCustomValidity(found ?? "");
    setShown(found);
    if (found === null) onChange(field.value.trim());
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={input}
        inputMode={isWords ? "text" : "decimal"}
        autocomplete="off"
        value={text}
        aria-invalid={shown !== null}
        aria-describedby={(shown ?? help) && `${id}-help`}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget)}
      />
      {(shown ?? help) && (
        <small id={`${id}-help`} class={shown ? "fault" : ""} role={shown ? "alert" : undefined}>
          {shown ?? help}
        </small>
      )}
    </div>
  );
}

export function Whole({ label, value, onChange, most }: FieldProps<number> & { most?: number }): VNode {
  const read = (text: string): number =>
    /^(\d+(e\d+)?|\d{1,3}(,\d{3})+)$/.test(text) ? Number(text.replaceAll(",", "")) : 0;
  const fault = (text: string): string | null => {
    if (read(text) < 1) return "Type a whole number, 1 or more.";
    if (read(text) <= (most ?? 1e9)) return null;
    return most ? `The most that this page takes is ${grouped(most)}.` : "That is far too large.";
  };
  return <Text label={label} value={grouped(value)} fault={fault} onChange={(text) => onChange(read(text))} />;
}

export function Seed(props: Omit<FieldProps<string>, "label">): VNode {
  const fault = (text: string): string | null =>
    SEED.test(text) && BigInt(text) < 2n ** 64n ? null : "Type a whole number, of up to 19 digits.";
  return <Text {...props} label="Random seed" fault={fault} />;
}

export function Form({ onSubmit, children }: { onSubmit?: () => void; children: ComponentChildren }): VNode {
  // Enter changes a field and submits at once, before the page has been drawn with the new value.
  const latest = useRef(onSubmit);
  latest.current = onSubmit;
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        setTimeout(() => latest.current?.());
      }}
    >
      {children}
    </form>
  );
}

/** One button that starts its form's job and stops it, so that the keyboard's focus can stay on it. */
export function StartStop({ label, isRunning, stop }: { label: string; isRunning: boolean; stop: () => void }): VNode {
  return (
    <button
      class="primary"
      formNoValidate={isRunning}
      onClick={(event) => {
        if (!isRunning) return;
        event.preventDefault();
        stop();
      }}
    >
      {isRunning ? "Stop" : label}
    </button>
  );
}

interface ButtonProps {
  onClick: () => void;
  /** It is then greyed out, and unlike a disabled button it keeps the keyboard's focus. */
  isOff?: boolean;
  isPrimary?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, isOff, isPrimary, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : ""}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      {children}
    </button>
  );
}
