import assert from "node:assert/strict";
import { test } from "node:test";
import { command, field, go, namesOf, see, visit } from "./browser";

test("a link opens the puzzle without its owner's moves", () =>
  visit("#share?n=6&givens=b6&blocks=a1&queens=d5", async (page) => {
    const link = await field(page, "The puzzle in Play, without your moves").inputValue();
    const other = await page.context().newPage();
    await other.goto(link);
    await see(other, "1 of 6 queens placed");
    await other.getByRole("button", { name: "a1, blocked" }).waitFor();
  }));

test("a damaged link gets a message, and the position stays", () =>
  visit("#play?n=5&queens=a1", async (page) => {
    await see(page, "1 of 5 queens");
    for (const [hash, words] of [
      ["#play?n=21", "n must be a whole number from 1 to 20"],
      ["#play?queens=a1,c", "queens must be squares"],
      ["#play?n=4&queens=e1", "e1 is off a board of size 4"],
      ["#play?queens=a1&blocks=a1", "the square a1 twice"],
      ["#play?quee", "no setting “quee”"],
      ["#pl%", "no view"],
    ] as const) {
      await page.evaluate((hash) => (location.hash = hash), hash);
      await see(page.getByRole("alert"), words);
      await page.waitForURL(/#play\?n=5&queens=a1$/);
    }
    await page.evaluate(() => history.replaceState(null, "", "#play?n=x"));
    await page.reload();
    await see(page.getByRole("alert"), "This link is damaged");
    await see(page, "1 of 5 queens");
  }));

test("a sheet has the command's puzzles for its seed, and prints its key on a second page", () =>
  visit("#play?level=medium&clues=blocks&sheetSeed=5", async (page) => {
    const made = command("generate 8 --by blocks --difficulty medium --distinct --count 6 --seed 5 --json")
      .trim()
      .split("\n");
    const keys = made.map(
      (line) => `Queens: ${namesOf((JSON.parse(line) as { solution: number[] }).solution).join(", ")}. `,
    );
    await go(page, "Share");
    await see(page, "Answer 6");
    const drawn = await page.locator(".paper:last-child svg").evaluateAll((all) => all.map((one) => one.ariaLabel));
    assert.deepEqual(drawn, keys);
    for (const format of ["A4", "Letter"]) {
      assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)?.length, 2, format);
    }
  }));
