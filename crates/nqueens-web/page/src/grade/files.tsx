// A file from the user's device, as text.

import type { Ref, VNode } from "preact";

const MAX_MEGABYTES = 20;

export interface TextFile {
  name: string;
  text: string;
}

/** It throws if the file is too large, or is not text in UTF-8 or UTF-16. No letter is ever replaced. */
async function readText(file: File): Promise<TextFile> {
  const { name } = file;
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(
      `${name} is larger than ${MAX_MEGABYTES} MB, the most that this page takes. Split it, or use the command nqueens check.`,
    );
  }
  const bytes = new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw new Error(`${name} could not be read. Choose a file, and not a folder.`);
    }),
  );
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes("\0")) return { name, text };
  } catch {
    // It gets the same advice as a file that is no text at all.
  }
  throw new Error(`${name} is not text in UTF-8 or UTF-16. In a spreadsheet, save it as “CSV UTF-8”.`);
}

export interface Receiver {
  onFile: (file: TextFile) => void;
  onFault: (text: string) => void;
}

export function receive(files: FileList | null, { onFile, onFault }: Receiver): void {
  if (files && files.length > 1) onFault("Drop one file at a time. A table can hold the answers of a whole class.");
  else if (files?.[0]) readText(files[0]).then(onFile, (error: unknown) => onFault((error as Error).message));
}

/** It is unseen. A click on its `input` opens the browser's dialog. */
export function FilePicker(props: Receiver & { name: string; input: Ref<HTMLInputElement> }): VNode {
  return (
    <input
      ref={props.input}
      name={props.name}
      type="file"
      hidden
      onChange={({ currentTarget }) => {
        receive(currentTarget.files, props);
        currentTarget.value = "";
      }}
    />
  );
}
