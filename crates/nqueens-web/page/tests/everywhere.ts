// Each view, with something on show: light and dark, on a phone and on a projector. With SCREENSHOTS=FOLDER, the
// pictures are saved there.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { press, see, visit } from "./browser";

const VIEWS: Record<string, [hash: string, fill: (page: Page) => Promise<void>]> = {
  play: [
    "#play?givens=c8&blocks=a1,b1,h4&queens=e7,b6&crosses=a5",
    async (page) => {
      await press(page, "Hint");
      await page.locator(".advice").waitFor();
    },
  ],
  watch: ["#watch?size=8&second=hill-climbing&seed=3&step=40", (page) => see(page, /Attacking pairs over/)],
  count: [
    "#count?exact=14&about=40&precision=5&huge=100000",
    async (page) => {
      for (const button of ["Count", "Estimate", "Solve"]) await press(page, button);
      for (const words of ["365,596", "for 40 queens.", "with 100,000 queens"]) await see(page, words);
    },
  ],
  grade: [
    "#grade",
    async (page) => {
      await press(page, "Try an example");
      await see(page, "4 answers");
    },
  ],
  share: ["#share?clues=blocks", (page) => see(page, "Answer 6")],
};

test("each view is reached and used by keyboard alone", () =>
  visit("#play?exact=8", async (page) => {
    const enter = async (role: "link" | "button", name: string): Promise<void> => {
      const control = page.getByRole(role, { name, exact: true });
      for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
        assert.ok(tabs < 60, `Tab never reaches ${name}`);
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press("Enter");
    };
    for (const [view, ready, button, result] of [
      ["Play", "0 of 8 queens", "Can it be finished?", "exactly 92 ways"],
      ["Watch", "Nothing has happened yet", "End", "Solved!"],
      ["Count", "Exactly", "Count", "solutions for 8 queens"],
      ["Grade", "The task", "Try an example", "4 answers"],
      ["Share", "Answer 6", "Other puzzles", /easy, seed (?!1$)/],
    ] as const) {
      await enter("link", view);
      await see(page, ready);
      await enter("button", button);
      await see(page, result);
    }
  }));

const SCREENS = [
  { width: 360, height: 740 },
  { width: 1920, height: 1080 },
];

for (const [name, [hash, fill]] of Object.entries(VIEWS)) {
  test(`${name} fits each screen, and axe-core finds nothing serious`, () =>
    visit(hash, async (page) => {
      await fill(page);
      await page.evaluate(axe.source);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.getByRole("button", { name: "Dark colors", pressed: colorScheme === "dark" }).waitFor();
        for (const screen of SCREENS) {
          await page.setViewportSize(screen);
          const folder = process.env.SCREENSHOTS;
          if (folder)
            await page.screenshot({ path: `${folder}/${name}-${colorScheme}-${screen.width}.png`, fullPage: true });
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= screen.width);
          const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
          const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
          assert.deepEqual(
            serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
            [],
          );
        }
      }
    }));
}
