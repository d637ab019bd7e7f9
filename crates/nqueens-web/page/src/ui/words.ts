// Numbers and messages, in words.

import type { Message } from "../engine/reports";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `max_steps` and `hill-climbing` as plain words. */
export function spaced(name: string): string {
  return name.replace(/[_-]/g, " ");
}

export function sentence({ option, text }: Pick<Message, "option" | "text">): string {
  const words = option ? `${spaced(option)} ${text}` : text;
  // The n of a size and the letter of a square stay small.
  return (/^(n =|[a-z]\d)/.test(words) ? words : capital(words)).replace(/(?<![.?])$/, ".");
}

/** A count may come as text, since it can pass 2⁵³. */
export function grouped(count: number | string): string {
  return BigInt(count).toLocaleString("en");
}

export function counted(count: number | string, noun: string): string {
  return `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const units = [
    [365 * 86_400, "year"],
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ] as const;
  for (const [length, unit] of units) if (seconds >= 2 * length) return counted(Math.round(seconds / length), unit);
  return seconds >= 10
    ? counted(Math.round(seconds), "second")
    : `${Math.max(seconds, 0.01).toFixed(seconds < 1 ? 2 : 1)} seconds`;
}

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}
