import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { field, go, press, see, visit } from "./browser";

const square = (page: Page, name: string): Locator => page.getByRole("button", { name: new RegExp(`^${name},`) });
const named = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).waitFor();

test("queens are put by clicks, attack each other, and are undone after a reload", () =>
  visit("", async (page) => {
    await square(page, "a8").click();
    await square(page, "h1").click();
    await see(page, "Those on a8 and h1 attack each other");
    await named(page, "d5, empty, attacked");
    await named(page, "b6, empty");
    await page.waitForURL(/#play\?queens=a8,h1$/);
    await page.reload();
    await press(page, "Undo");
    await see(page, /^1 of 8 queens placed\.$/);
    await press(page, "Redo");
    await named(page, "h1, queen, attacked");
  }));

test("a board is solved by keyboard alone", () =>
  visit("#play?n=4", async (page) => {
    const keys =
      "Tab Tab Tab Tab Tab Tab Tab x ArrowRight Enter ArrowDown End Space ArrowDown Home Enter PageDown End ArrowLeft Enter";
    await see(page, "0 of 4 queens");
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await see(page, "Solved!");
    await named(page, "a4, crossed out, attacked");
    await page.keyboard.press("Control+z");
    await see(page, "3 of 4 queens");
  }));

test("the ways to finish are counted, in all and by square", () =>
  visit("#play?queens=a8", async (page) => {
    await press(page, "Can it be finished?");
    await see(page, "There are exactly 4 ways.");
    await press(page, "Clear");
    await field(page, "Count the solutions through each square").check();
    await named(page, "a8, empty, 4 solutions");
    await named(page, "d8, empty, 18 solutions");
  }));

test("a hint finds the queen that spoils a position", () =>
  visit("#play?n=6&queens=b6,e5", async (page) => {
    await press(page, "Can it be finished?");
    await see(page, "It cannot be finished");
    await press(page, "Hint");
    await press(page, "Clear e5");
    await see(page, "1 of 6 queens");
  }));

test("hints alone solve a new hard puzzle, and name their rules", () =>
  visit("#play?n=7", async (page) => {
    await page.evaluate("Math.random = () => 0.5");
    await field(page, "Difficulty").selectOption("hard");
    await press(page, "New puzzle");
    await see(page, "Striped squares are blocked");
    const rules = new Set<string>();
    while ((await page.getByRole("button", { name: /^\w+, queen/ }).count()) < 7) {
      await press(page, "Hint");
      rules.add(await page.locator(".advice h3").innerText());
      assert.notEqual(await page.getByRole("button", { name: /, hint/ }).count(), 0);
      await page.locator(".advice button").click();
      await page.locator(".advice").waitFor({ state: "detached" });
    }
    await see(page, "Solved!");
    assert.ok(
      rules.has("Rule: looking ahead") && rules.has("Rule: the only open square") && !rules.has("A square to try"),
    );
  }));

test("a puzzle is made by hand, and its clues then stay", () =>
  visit("#play?n=5", async (page) => {
    await press(page, "Make a puzzle");
    await square(page, "a5").click();
    await field(page, "Block").check();
    await square(page, "c4").click();
    await press(page, "Finish my puzzle");
    await square(page, "a5").click();
    await see(page, "The queen on a5 is given, and stays.");
    await press(page, "Can it be finished?");
    await see(page, "There is exactly 1 way.");
    await page.waitForURL(/#play\?n=5&givens=a5&blocks=c4$/);
  }));

test("going back to another view keeps the position", () =>
  visit("#count", async (page) => {
    await go(page, "Play");
    await square(page, "a8").click();
    await page.waitForURL(/queens=a8$/);
    await page.goBack();
    await page.locator("#count-view").waitFor();
    await go(page, "Play");
    await named(page, "a8, queen");
  }));

test("a link that replaces the position can be undone", () =>
  visit("#play?queens=a8", async (page) => {
    await named(page, "a8, queen");
    await page.evaluate("location.hash = '#play?n=5'");
    await see(page, "0 of 5 queens");
    await press(page, "Undo");
    await see(page, "1 of 8 queens");
  }));
