// Light or dark: as the device has it, until the button is pressed.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useKept } from "../state/kept";

const DEVICE = matchMedia("(prefers-color-scheme: dark)");

export function ThemeButton(): VNode {
  const [chosen, choose] = useKept<boolean | null>("dark", null);
  const [ofDevice, setOfDevice] = useState(DEVICE.matches);
  const isDark = chosen ?? ofDevice;
  useLayoutEffect(() => {
    DEVICE.onchange = () => setOfDevice(DEVICE.matches);
    document.documentElement.classList.toggle("dark", isDark);
  }, [isDark]);
  return (
    <button
      class="theme"
      aria-label="Dark colors"
      title="Light or dark"
      aria-pressed={isDark}
      onClick={() => choose(!isDark)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="1.6" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
