// Errors, progress and downloads.

import type { VNode } from "preact";
import type { Job } from "../engine/use-job";
import { Button } from "./fields";

export function Alert({ text }: { text: string | null | undefined }): VNode | null {
  return text ? (
    <p class="alert" role="alert">
      {text}
    </p>
  ) : null;
}

export function Progress({ label, fraction }: { label: string; fraction: number | null }): VNode {
  return fraction === null ? (
    <progress key="unknown" aria-label={label} />
  ) : (
    <progress aria-label={label} value={fraction} />
  );
}

/** A job's progress with a button to stop it, or its error. Its style hides it at first, so a quick job shows nothing. */
export function Working({ job, label, onStop }: { job: Job; label: string; onStop?: () => void }): VNode {
  if (!job.isRunning) return <Alert text={job.error?.message} />;
  return (
    <div class="working">
      <span>{label}</span>
      <Progress label={label} fraction={job.progress} />
      <Button onClick={onStop ?? job.stop}>Stop</Button>
    </div>
  );
}

export function download(name: string, parts: BlobPart[], type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
