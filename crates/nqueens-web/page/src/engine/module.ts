// The module and the Worker's script, which build.ts packs into the page.

declare const PACKED_MODULE: string;
declare const WORKER_SOURCE: string;

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** It is compiled once, for all Workers. */
export const compiled = compile();
export const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
