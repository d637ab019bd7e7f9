// Opens the built page from `file://` in Chromium, offline. CHROMIUM and NQUEENS may name the browser and the command.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { type Browser, chromium, type Locator, type Page } from "playwright-core";

export const ADDRESS = new URL("../../../../target/web/index.html", import.meta.url).href;
/** Only a test that fails waits this long. */
const PATIENCE_MS = 300_000;

export function launch(args: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", ...args] });
}

let shared: Promise<Browser> | undefined;

export async function closeBrowser(): Promise<void> {
  await (await shared)?.close();
}

/** Whatever the test does, the page must throw nothing and ask for nothing but itself. */
export async function visit(hash: string, use: (page: Page) => Promise<void>, browser?: Browser): Promise<void> {
  const context = await (browser ?? (await (shared ??= launch()))).newContext({ offline: true });
  const faults: string[] = [];
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? PATIENCE_MS));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(ADDRESS) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  try {
    const page = await context.newPage();
    await page.goto(ADDRESS + hash);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export async function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  await within.getByRole("button", { name, exact: true }).click();
}

export async function see(within: Page | Locator, text: string | RegExp): Promise<void> {
  await within.getByText(text).filter({ visible: true }).first().waitFor();
}

export function field(within: Page | Locator, label: string): Locator {
  return within.getByLabel(label, { exact: true }).filter({ visible: true });
}

export async function go(page: Page, view: string): Promise<void> {
  await page.getByRole("link", { name: view }).click();
  await page.locator(`#${view.toLowerCase()}-view`).waitFor();
}

export async function download(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
}

const COMMAND = process.env.NQUEENS ?? "nqueens";

/** What the command prints. */
export function command(line: string): string {
  return execFileSync(COMMAND, line.split(" "), { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
}

/** The same for a command that reads, and may end in a verdict other than 0. */
export function commandOn(input: string, line: string): string {
  return spawnSync(COMMAND, line.split(" "), { encoding: "utf8", input }).stdout;
}

/** A board's squares by name, from the column of each row. */
export function namesOf(columns: number[]): string[] {
  return columns.map((column, row) => `${String.fromCharCode(97 + column)}${columns.length - row}`);
}
