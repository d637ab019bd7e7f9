import assert from "node:assert/strict";
import { test } from "node:test";
import { command, field, namesOf, press, see, visit } from "./browser";

test("backtracking steps forward and back, plays to its end, and keeps its place over a reload", () =>
  visit("#watch?size=4", async (page) => {
    await see(page, "Nothing has happened yet");
    for (let step = 0; step < 3; step++) await press(page, "Step");
    await see(page, "Take back the queen on c3");
    await press(page, "Back");
    await page.waitForURL(/step=2$/);
    await page.reload();
    await see(page, "Put a queen on c3");
    await field(page, "Speed").selectOption("20");
    await press(page, "Play");
    await see(page, "Solved!");
    assert.deepEqual(await page.locator(".counters dd").allInnerTexts(), ["12", "8", "4"]);
  }));

test("every algorithm with a trace ends on the board that the command finds with that seed", () =>
  visit("#watch?seed=7", async (page) => {
    await see(page, "Nothing has happened yet");
    const names = await field(page, "Algorithm")
      .locator("option")
      .evaluateAll((all) => all.map((one) => one.getAttribute("value") ?? ""));
    assert.equal(names.length, 11);
    for (const name of names) {
      const { columns } = JSON.parse(command(`solve 6 --algorithm ${name} --seed 7 --json`)) as { columns: number[] };
      await field(page, "Algorithm").selectOption(name);
      await see(page, "Nothing has happened yet");
      await press(page, "End");
      await see(page, "Solved!");
      assert.equal(
        await page.locator(".stage svg").getAttribute("aria-label"),
        `Queens on ${namesOf(columns).join(", ")}`,
        name,
      );
      assert.equal(await page.locator(".chart").count(), 1);
    }
  }));

test("two searches run side by side from the puzzle in play", () =>
  visit("#watch?n=6&givens=c6&from=play&second=forward-checking&step=1000", async (page) => {
    for (const name of ["Backtracking", "Forward checking"]) {
      await see(page.getByRole("region", { name }), "Solved!");
      await page.getByRole("region", { name }).getByRole("img", { name: "Queens on c6, f5, b4, e3, a2, d1" }).waitFor();
    }
    await field(page, "Race against").selectOption("annealing");
    await see(page, "cannot keep to givens or blocks");
  }));

test("a local search starts from the queens in play, and obeys its settings", () =>
  visit("#watch?n=4&queens=a4,b3,c2,d1&from=play&first=hill-climbing,max_steps:1&step=1", async (page) => {
    await see(page, "Start from this board, which has 6 attacking pairs.");
    await press(page, "End");
    await see(page, "It gave up.");
    await page.getByText("Settings").click();
    await field(page, "Sideways").fill("many");
    await page.keyboard.press("Enter");
    await see(page.getByRole("alert"), /sideways/i);
  }));

test("a search that is too long to keep says so", () =>
  visit("#watch?size=12&first=product&step=999999999", (page) => see(page, "keeps only its first 500,000 steps")));
