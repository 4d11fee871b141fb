// Tests each kind of query through the search input.
import assert from "node:assert/strict";
import { assertTexts, runServerTests, waitForUrlSuffix } from "./browser.mjs";

const [mainFile, sourceFile, headerFile] = ["app/main.cpp", "geo/shape.cpp", "geo/shape.h"];

/**
 * @param {import("playwright-core").Page} page
 * @param {string} query
 */
async function submitSearch(page, query) {
  await page.goto("");
  await page.getByRole("combobox").fill(query);
  await page.keyboard.press("Enter");
  await page.waitForURL(/\?q=/);
}

await runServerTests({
  async "fields and operators select files"(page) {
    for (const [query, expectedPaths] of Object.entries({
      "refs:squared": [mainFile, sourceFile, headerFile],
      "defs:area": [sourceFile, headerFile],
      "full:REASON": [mainFile],
      "path:geo type:cxx": [sourceFile],
      "refs:squared AND (Cat OR perimeter)": [mainFile, sourceFile],
      "refs:squared NOT path:app": [sourceFile, headerFile],
      '"good reason"': [mainFile],
      "peri*": [sourceFile],
      "/[ch](at|en)/": [mainFile],
      "hist:misaligned": [headerFile],
    })) {
      await submitSearch(page, query);
      assert.deepEqual((await page.locator(".path").allTextContents()).sort(), expectedPaths, query);
    }
  },

  async "a row links to its line, and its scope to the function"(page) {
    await submitSearch(page, "refs:Total");
    await page.locator("a.s").last().click();
    await waitForUrlSuffix(page, "/xref/app/main.cpp#17");
    await page.goBack();
    await page.getByText("in floorSpace()").first().click();
    await waitForUrlSuffix(page, "/xref/app/main.cpp#11");
  },

  async "plain text returns definitions before text matches"(page) {
    await submitSearch(page, "squared");
    await assertTexts(page, "h2", ["Definitions", "Text"]);
    await assertTexts(page, ".label", ["geo::squared"]);
    await assertTexts(page, ".row:has(b) .l", ["5"]);
  },

  async "the form has an input for each field"(page) {
    await page.goto("");
    await page.getByRole("link", { name: "Advanced" }).click();
    await page.getByLabel("Symbol").fill("squared");
    await page.getByLabel("File path").fill("app");
    await page.getByRole("button", { name: "Search" }).click();
    await assertTexts(page, ".search-summary b", ["refs:squared path:app"]);
    await assertTexts(page, ".row i", ["unresolved"]);
  },

  async "suggestions appear while typing"(page) {
    await page.goto("");
    await page.getByRole("combobox").fill("perim");
    await assertTexts(page, ".suggestion .name", ["geo::perimeter"]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await waitForUrlSuffix(page, "/xref/geo/shape.cpp#9");
  },

  async "a misspelling gets a correction, and a syntax error a message"(page) {
    await submitSearch(page, "refs:sqared");
    await page.locator(".corrections a").first().click();
    await assertTexts(page, ".search-summary b", ["refs:geo::squared"]);
    await submitSearch(page, "refs:(area");
    await page.getByText("a '(' is not closed").waitFor();
  },

  async "markup in a query is escaped"(page) {
    const query = "<i class=injected>'x";
    await submitSearch(page, query);
    assert.equal(await page.getByRole("combobox").inputValue(), query);
    assert.equal(await page.locator(".injected").count(), 0);
  },
});
