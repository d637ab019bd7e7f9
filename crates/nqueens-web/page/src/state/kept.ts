// What survives a reload, and does not belong in a link. It stays in this tab, and goes when the tab is closed.

import { useCallback, useState } from "preact/hooks";

export function recall(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`nqueens.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Storage may be barred or full. The value is then lost at a reload, and no older one comes back in its place. */
export function keep(key: string, value: unknown): boolean {
  try {
    sessionStorage.removeItem(`nqueens.${key}`);
    sessionStorage.setItem(`nqueens.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (recall(key) as T | null) ?? initial);
  const set = useCallback(
    (next: T) => {
      keep(key, next);
      setValue(next);
    },
    [key],
  );
  return [value, set];
}
