// The Worker: it runs one call of the module at a time, and sends news of it as it goes.

import init, { Engine } from "../../bindings/nqueens_web";
import { type FromWorker, MAX_DRAWN, type News, type Notice, type Result, type ToWorker } from "./calls";
import { quitIfEnded } from "./lifeline";

const NEWS_MS = 40;
/** Drawing a bar more often would take its time from the search. */
const PROGRESS_MS = 400;

let engine: Promise<Engine>;
let news: News = { reports: [], notices: [] };
let columns: Uint32Array | null = null;
let panic: string | null = null;
let lastNews = 0;

function post(message: FromWorker): void {
  postMessage(message);
}

function sendNews(pause: number, result?: Result): void {
  const now = Date.now();
  if (!result && now - lastNews < pause) return;
  post({ news, result });
  news = { reports: [], notices: [] };
  lastNews = now;
}

/** A verdict without the parts that the page never shows, and would be held up by. */
function lightened(report: object): object {
  if (!("board" in report && "n" in report)) return report;
  return { ...report, record: null, ...(Number(report.n) > MAX_DRAWN && { board: null, puzzle: null }) };
}

/** What src/host.rs imports. */
const host = {
  event(json: string): void {
    const event = JSON.parse(json) as { report: object } | { notice: Notice };
    if ("report" in event) news.reports.push(columns ? { ...event.report, columns } : lightened(event.report));
    else news.notices.push(event.notice);
    columns = null;
    sendNews(NEWS_MS);
    quitIfEnded();
  },
  progress(fraction: number): void {
    news.progress = fraction;
    sendNews(PROGRESS_MS);
  },
  estimated(log10: number, relativeError: number): void {
    news.estimate = { log10, relativeError };
    sendNews(NEWS_MS);
  },
  columns(inModule: Uint32Array): void {
    columns = inModule.slice();
  },
  panicked(message: string): void {
    panic = message;
  },
  isStopped(): boolean {
    quitIfEnded();
    if (news.estimate) sendNews(NEWS_MS);
    return false;
  },
};
Object.assign(globalThis, { host });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    engine = init({ module_or_path: data.module }).then(() => new Engine());
    return;
  }
  engine
    .then((ready) => {
      lastNews = Date.now();
      sendNews(0, JSON.parse(ready.call(JSON.stringify(data.call))) as Result);
    })
    .catch(() => post({ crash: { panic } }));
});
