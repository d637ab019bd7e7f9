import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { command, download, field, go, launch, press, see, visit } from "./browser";

const card = (page: Page, name: string): Locator => page.getByRole("region", { name });

async function submit(card: Locator, queens: string): Promise<void> {
  await field(card, "Queens").fill(queens);
  await field(card, "Queens").press("Enter");
}

test("an exact count is shared among Workers, and survives a reload", () =>
  visit("#count", async (page) => {
    const exact = card(page, "Exactly");
    await submit(exact, "3");
    await see(exact, /^0$/);
    await submit(exact, "17");
    await see(exact, "95,815,104");
    await page.reload();
    await see(exact, "95,815,104");
  }));

test("a count goes on from the shards that a stop left, to the right total", () =>
  visit("#count?exact=18", async (page) => {
    // The page itself presses Stop, as soon as it has kept one shard.
    await page.evaluate(`{
      const set = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, value) {
        set.call(this, key, value);
        if (key === "nqueens.tally") document.querySelector("[aria-labelledby=exact] button").click();
      };
    }`);
    await press(page, "Count");
    await see(page, "There is no count yet");
    await page.reload();
    await press(page, "Go on");
    await see(page, "666,090,624");
  }));

test("a long count shows its time left, lets its owner play, and leaves no Worker after a stop", () =>
  visit("#count?exact=24", async (page) => {
    await press(page, "Count");
    await see(page, /done, about .* left/);
    const counters = page.workers();
    await go(page, "Play");
    await page.getByRole("button", { name: "a8, empty" }).click();
    await see(page, "1 of 8 queens");
    await go(page, "Count");
    const closed = counters.map((worker) => new Promise((resolve) => worker.once("close", resolve)));
    await press(page, "Stop");
    await Promise.all(closed);
    assert.equal(await page.locator("output").count(), 0);
  }));

test("an estimate is the command's for the same seed", () =>
  visit("#count?about=30&precision=5", async (page) => {
    const { estimate } = JSON.parse(command("count 30 --approximate --precision 5% --seed 0 --json")) as {
      estimate: string;
    };
    const [digits, power, error] = estimate.split(/e| ± /);
    await press(page, "Estimate");
    await see(page, "solutions for 30 queens.");
    assert.equal(
      await page.locator("output").textContent(),
      `${String(digits)} × 10 to the power ${String(power)} ± ${String(error)}`,
    );
  }));

test("an estimate shows while it runs, and stays after a stop", () =>
  visit("#count?about=300&precision=0.2", async (page) => {
    await press(page, "Estimate");
    await see(page, "solutions for 300 queens, so far.");
    await press(page, "Stop");
    await see(page, "when it was stopped");
  }));

test("a million queens are drawn, and are the command's for the same seed", () =>
  visit("#count?hugeSeed=18446744073709551615", async (page) => {
    await press(page, "Solve");
    await see(page, "with 1,000,000 queens");
    await field(page, "Zoom").fill("100");
    await see(page, "12 × 12 squares");
    const expected = command("solve 1e6 --seed 18446744073709551615 --format list");
    assert.ok((await download(page, "Download the solution")) === expected);
  }));

test("sizes past a limit are refused", () =>
  visit("#count", async (page) => {
    for (const [name, queens, words] of [
      ["Exactly", "33", "up to 32"],
      ["Approximately", "2001", /up to 2,?000/],
      ["A million queens", "1e8", "10,000,000"],
      ["A million queens", "-4", "Type a whole number"],
    ] as const) {
      await submit(card(page, name), queens);
      await see(card(page, name).getByRole("alert"), words);
    }
  }));

test("short memory gets a message, and the position stays", async () => {
  const cramped = await launch(["--js-flags=--wasm-max-mem-pages=256"]);
  const check = async (page: Page): Promise<void> => {
    await press(page, "Solve");
    await see(page.getByRole("alert"), "memory");
    await submit(card(page, "A million queens"), "1000");
    await see(page, "with 1,000 queens");
    await go(page, "Play");
    await see(page, "1 of 8 queens");
  };
  await visit("#count?queens=c3&huge=10000000", check, cramped).finally(() => cramped.close());
});
