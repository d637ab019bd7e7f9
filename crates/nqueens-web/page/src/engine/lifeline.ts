// How a busy Worker learns that the page has ended it.
//
// Chromium lets it run on for two seconds after `terminate()`, and a page on `file://` has no shared memory to raise a
// flag in. But from that call on, the Worker can no longer read even an empty blob of its own.

/** Each look takes about 4 ms from the search, and a stop should take less than 200. */
const PAUSE_MS = 120;
const BLOB = URL.createObjectURL(new Blob());

function canRead(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", BLOB, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A browser in which it fails from the start is left to `terminate()`. */
const IS_USABLE = canRead();
let lastLook = Date.now();

/** Throws, and so unwinds the search, once the Worker has been ended. It is cheap enough to call often. */
export function quitIfEnded(): void {
  if (!IS_USABLE || Date.now() - lastLook < PAUSE_MS) return;
  if (!canRead()) throw new Error("The Worker was ended.");
  lastLook = Date.now();
}
