// `npm run bench` prints the page's figures in docs/performance.md. It needs an idle machine with AVX2, and a release
// build of the command on the path or in NQUEENS. With the argument `waits` or `count`, it measures only those.

import { cpus } from "node:os";
import type { Page } from "playwright-core";
import { closeBrowser, command, field, press, see, visit } from "./browser";

const RUNS = Number(process.env.RUNS ?? 3);

/** Each starts work that would go on for long. */
const LONG_JOBS: Record<string, [hash: string, start: (page: Page) => Promise<void>]> = {
  "count n = 24": ["#count?exact=24", (page) => press(page, "Count")],
  "estimate n = 2000": ["#count?about=2000", (page) => press(page, "Estimate")],
  "count n = 20 by square": ["#play?n=20", (page) => field(page, "Count the solutions through each square").check()],
  "make 60 hard puzzles of n = 20": ["#share?sheetSize=20&level=hard&clues=blocks&puzzles=60", () => Promise.resolve()],
  "record a genetic search": [
    "#watch?size=20&first=genetic,population:10000,mutation:0,crossover:0",
    () => Promise.resolve(),
  ],
};

/** From the start of loading until the module has judged the first position. */
async function ready(page: Page): Promise<number> {
  return page.evaluate<number>(`new Promise(function look(resolve) {
    if (document.querySelector(".standing")?.textContent) resolve(performance.now());
    else setTimeout(look, 2, resolve);
  })`);
}

async function countTwenty(page: Page, workers: number): Promise<number> {
  await field(page, "Cores").selectOption(String(workers));
  await press(page, "Count");
  await page.locator("output").waitFor({ state: "attached" });
  await see(page, "39,029,188,884");
  return page.evaluate<number>(`JSON.parse(sessionStorage.getItem("nqueens.tally")).seconds`);
}

/** From the press of Stop until the browser says that the last busy Worker is gone. */
async function stop(page: Page): Promise<number> {
  await page.waitForTimeout(3000);
  let closed = NaN;
  for (const worker of page.workers()) worker.once("close", () => (closed = Date.now()));
  const pressed = await page.getByRole("button", { name: "Stop" }).evaluate((button: HTMLElement) => {
    button.click();
    return Date.now();
  });
  await page.waitForTimeout(2500);
  return closed - pressed;
}

async function measure(hash: string, take: (page: Page) => Promise<number>): Promise<number> {
  let figure = NaN;
  await visit(hash, async (page) => void (figure = await take(page)));
  return figure;
}

const only = process.argv[2];
console.log(cpus()[0]?.model);
for (let run = 0; run < RUNS; run++) {
  if (only !== "count") {
    console.log(`ready to play: ${(await measure("", ready)).toFixed(0)} ms`);
    for (const [name, [hash, start]] of Object.entries(LONG_JOBS)) {
      console.log(`stop, ${name}: ${await measure(hash, (page) => start(page).then(() => stop(page)))} ms`);
    }
  }
  if (only !== "waits") {
    const { seconds: native } = JSON.parse(command("count 20 --backend avx2 --threads 1 --json")) as {
      seconds: number;
    };
    const one = await measure("#count?exact=20", (page) => countTwenty(page, 1));
    const two = await measure("#count?exact=20", (page) => countTwenty(page, 2));
    const times = `AVX2 ${native.toFixed(1)} s, one Worker ${one.toFixed(1)} s, two ${two.toFixed(1)} s`;
    console.log(`n = 20: ${times}. One ÷ AVX2: ${(one / native).toFixed(2)}. One ÷ two: ${(one / two).toFixed(2)}`);
  }
}
await closeBrowser();
