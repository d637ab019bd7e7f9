// The page's end of one Worker.

import { sentence } from "../ui/words";
import type { Calls, FromWorker, News, ToWorker } from "./calls";
import { compiled, workerAddress } from "./module";
import type { Ask, Ending, Message, Report, Request } from "./reports";

const NO_MEMORY = "This device ran out of memory. Try a smaller size, or close some tabs.";
const NO_SUPPORT =
  "This browser cannot run the page's WebAssembly. Use a recent Chrome, Edge, Firefox or Safari, with WebAssembly allowed.";

/** The call was ended by `stop`. It is no fault. */
export class Stopped extends Error {}

/** The toolkit gave no answer, for this reason. */
export class Refusal extends Error {
  constructor(readonly reason: Message) {
    super(sentence(reason));
  }
}

interface Pending {
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
  onNews?: (news: News) => void;
}

/** Calls are answered in order. The Worker starts with the first, and again after a stop or a crash. */
export class Engine {
  #running: { worker: Worker; ready: Promise<void> } | null = null;
  #pending: Pending[] = [];

  call<C extends keyof Calls>(call: C, fields: Calls[C][0], onNews?: (news: News) => void): Promise<Calls[C][1]> {
    return new Promise((resolve, reject) => {
      const { worker, ready } = (this.#running ??= this.#start());
      this.#pending.push({ resolve: resolve as Pending["resolve"], reject, onNews });
      void ready.then(() => worker.postMessage({ call: { call, ...fields } } satisfies ToWorker));
    });
  }

  /** All the reports of a request. */
  async run<A extends Ask>(request: Request<A>, onNews?: (news: News) => void): Promise<Report<A>[]> {
    const reports: Report<A>[] = [];
    await this.call("run", { request }, (news) => {
      for (const report of news.reports) reports.push(report as Report<A>);
      onNews?.(news);
    });
    return reports;
  }

  /** The one report of a request. A result that failed the toolkit's checks is never handed on. */
  async ask<A extends Ask>(request: Request<A>, onNews?: (news: News) => void): Promise<Report<A>> {
    const [report] = await this.run(request, onNews);
    if (!report) throw new Error("The search ended without a result.");
    if ("status" in report && report.status === "wrong") throw refusalOf(report);
    return report;
  }

  /** Ends whatever it is doing, and gives its memory back. */
  stop(reason: Error = new Stopped()): void {
    this.#running?.worker.terminate();
    this.#running = null;
    for (const call of this.#pending.splice(0)) call.reject(reason);
  }

  #start(): { worker: Worker; ready: Promise<void> } {
    const worker = new Worker(workerAddress);
    const isCurrent = (): boolean => this.#running?.worker === worker;
    const fail = (): void => {
      if (isCurrent()) this.stop(new Error(NO_SUPPORT));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (isCurrent()) this.#receive(data);
    };
    const ready = compiled.then((module) => worker.postMessage({ module } satisfies ToWorker)).catch(fail);
    return { worker, ready };
  }

  #receive(message: FromWorker): void {
    if ("crash" in message) {
      const { panic } = message.crash;
      this.stop(new Error(panic === null ? NO_MEMORY : `The page has a bug. Please report it: ${panic}`));
      return;
    }
    const { news, result } = message;
    const call = result ? this.#pending.shift() : this.#pending[0];
    call?.onNews?.(news);
    if (result && "Ok" in result) call?.resolve(result.Ok);
    else if (result) call?.reject(new Refusal(result.Err));
  }
}

/** Why a report has no answer. */
export function refusalOf({ reason }: Ending): Error {
  return reason ? new Refusal(reason) : new Error("The search ended without a result.");
}
