import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { command, commandOn, download, field, namesOf, press, see, visit } from "./browser";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLASS = `name,answer\nZoë,"[1, 3, 0, 2]"\n${MARKUP},"[0, 1, 2, 3]"\n=1+1,\n`;

function open(page: Page, name: string, buffer: Buffer, which = "answers"): Promise<void> {
  return page.locator(`input[name=${which}]`).setInputFiles({ name, mimeType: "text/csv", buffer });
}

async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste answers").fill(text);
  await press(page, "Grade");
}

test("a pasted answer is judged on its board, and against the puzzle in play", () =>
  visit("#grade?n=4&blocks=b4", async (page) => {
    await paste(page, "[1, 3, 0, 2]");
    await see(page, "✓ Right");
    await page.getByRole("img", { name: "Queens on b4, d3, a2, c1" }).waitFor();
    await field(page, "Answers must solve").selectOption("play");
    await see(page, "✗ Wrong");
    await page.reload();
    await see(page.locator(".verdict"), "blocked");
  }));

test("the example has answers of three kinds", () =>
  visit("#grade", async (page) => {
    await press(page, "Try an example");
    await see(page, "4 answers");
    assert.deepEqual(await page.locator(".verdict strong").allInnerTexts(), [
      "✓ Right",
      "✗ Wrong",
      "✓ Right",
      "– No answer",
    ]);
  }));

test("a dropped gradebook comes back as the command grades it, and its names stay text", () =>
  visit("#grade", async (page) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "class.csv"));
      return transfer;
    }, CLASS);
    await page.dispatchEvent("h1", "drop", { dataTransfer });
    await see(page, "3 answers");
    assert.deepEqual(await page.locator(".verdict h3").allInnerTexts(), ["Zoë", MARKUP, "=1+1"]);
    assert.equal(await page.locator("img").count(), 0);
    const table = await download(page, "Download the graded table");
    assert.equal(table, commandOn(CLASS, "check --csv"));
    assert.match(table, /^'=1\+1,/m);
  }));

test("the grader's question about a column is offered as a choice", () =>
  visit("#grade", async (page) => {
    const text = '\ufeffname,homework,remark\nZoë,"[1, 3, 0, 2]",\n';
    await open(page, "week.csv", Buffer.from(text, "utf16le"));
    await press(page, "Grade the column “homework”");
    await see(page, "✓ Right");
    await see(page, "Zoë");
    await field(page, "Column of the answers").selectOption("");
    await field(page, "Another column").fill("homework");
    await page.keyboard.press("Enter");
    await see(page, "✓ Right");
  }));

test("the grader's question about a size is offered as a choice", () =>
  visit("#grade", async (page) => {
    await paste(page, 'name,answer\nA,"[1, 3, 5, 0, 2, 4]"\nB,"[2, 5, 1, 4, 0, 3]"\nC,"[1, 3, 0, 2]"\n');
    await press(page, "Any size is fine");
    await see(page, "✓ Right: 3");
    await press(page, "Take back: any size");
    await field(page, "The size must be").fill("6");
    await page.keyboard.press("Enter");
    await see(page, "✗ Wrong: 1");
  }));

test("answers that count from 1 are drawn on their own squares", () =>
  visit("#grade?n=4&blocks=a4", async (page) => {
    await field(page, "Rows and columns count from 1").check();
    await field(page, "Answers must solve").selectOption("play");
    await paste(page, "[2, 4, 1, 3]");
    await see(page, "✓ Right");
    await page.getByRole("img", { name: "Queens on b4, d3, a2, c1" }).waitFor();
  }));

test("answers are graded by number against the sheet in Share, or against a file of its puzzles", () =>
  visit("#grade?puzzles=3", async (page) => {
    const line = "generate 8 --by givens --difficulty easy --distinct --count 3 --seed 1";
    const [first, , third] = command(`${line} --json`)
      .trim()
      .split("\n")
      .map((made) => namesOf((JSON.parse(made) as { solution: number[] }).solution).join(" "));
    await field(page, "Answers must solve").selectOption("sheet");
    await paste(page, `3. ${String(third)}\n2. ${String(first)}\n`);
    const check = async (): Promise<void> => {
      await see(page, "No answer was found for 1 puzzle.");
      assert.deepEqual(await page.locator(".verdict strong").allInnerTexts(), ["✓ Right", "✗ Wrong"]);
    };
    await check();
    await field(page, "Answers must solve").selectOption("file");
    await see(page, "✓ Right: 2");
    await open(page, "sheet.txt", Buffer.from(command(line)), "puzzles");
    await check();
  }));

test("a long gradebook is counted and downloaded whole, and shown in part", () =>
  visit("#grade", async (page) => {
    await open(page, "long.csv", Buffer.from(`name,answer\n${"A,1 3 0 2\n".repeat(3000)}Last,0 1 2 3\n`));
    await see(page, "✓ Right: 3,000");
    await see(page, "The table has them all.");
    await field(page, "Not right").check();
    await see(page, "Last");
    assert.equal((await download(page, "Download the graded table")).trim().split("\n").length, 3002);
  }));

test("a bad file gets a message, and the verdicts stay", () =>
  visit("#grade", async (page) => {
    await paste(page, "[1, 3, 0, 2]");
    await open(page, "latin.csv", Buffer.from(CLASS, "latin1"));
    await see(page.getByRole("alert"), "latin.csv is not text in UTF-8 or UTF-16");
    await open(page, "vast.csv", Buffer.alloc(20_000_001, "a"));
    await see(page.getByRole("alert"), "larger than 20 MB");
    await see(page, "✓ Right");
  }));
