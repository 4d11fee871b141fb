// Runs test cases in Chromium, and provides their assertions.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Record<string, (page: Page) => Promise<unknown>>} TestCases */

/**
 * Runs each of `testCases` in a new page. A case also fails if a script throws, if the page
 * violates its Content Security Policy, or if it requests a URL outside `baseUrl`.
 * @param {string} baseUrl
 * @param {TestCases} testCases
 */
export async function runBrowserTests(baseUrl, testCases) {
  await using browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  const context = await browser.newContext({ baseURL: baseUrl });
  context.setDefaultTimeout(20_000);
  for (const [name, runTestCase] of Object.entries(testCases)) {
    await using page = await context.newPage();
    /** @type {string[]} */
    const pageErrors = [];
    page.on("pageerror", (error) => pageErrors.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) pageErrors.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(baseUrl)) pageErrors.push(`requested ${request.url()}`);
    });
    try {
      await runTestCase(page);
      assert.deepEqual(pageErrors, []);
      console.log(`ok: ${name}`);
    } catch (error) {
      console.log(`FAILED: ${name}\n`, error);
      process.exitCode = 1;
    }
  }
}

/**
 * Serves the index in the current directory and runs `testCases` against it. The server has a
 * URL prefix, so a link that ignores the prefix fails.
 * @param {TestCases} testCases
 */
export async function runServerTests(testCases) {
  using server = spawn("xref", ["serve", "--port", "0", "--prefix", "/code"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [firstLine] = await once(server.stdout, "data");
  await runBrowserTests(String(firstLine).trim().replace("Serving ", ""), testCases);
}

/**
 * Locates the first token with `text` on a line of the source view.
 * @param {Page} page
 * @param {number} lineNumber
 * @param {string} text
 */
export function locateToken(page, lineNumber, text) {
  return page.locator(`[id="${lineNumber}"] code`).getByText(text, { exact: true }).first();
}

/**
 * @param {Page} page
 * @param {string} suffix
 */
export function waitForUrlSuffix(page, suffix) {
  return page.waitForURL((url) => url.href.endsWith(suffix));
}

/**
 * Waits until `selector` matches, and asserts the whitespace-normalized texts of all matches.
 * @param {Page} page
 * @param {string} selector
 * @param {string[]} expectedTexts
 */
export async function assertTexts(page, selector, expectedTexts) {
  await page.locator(selector).first().waitFor();
  const texts = await page.locator(selector).allTextContents();
  assert.deepEqual(texts.map((text) => text.trim().replace(/\s+/g, " ")), expectedTexts);
}

/**
 * Returns the computed value of a CSS property.
 * @param {import("playwright-core").Locator} element
 * @param {string} property
 */
export function getStyle(element, property) {
  return element.evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), property);
}
