// Tests the exported pages, opened from disk.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { assertTexts, locateToken, runBrowserTests, waitForUrlSuffix } from "./browser.mjs";

const siteUrl = pathToFileURL("site/");

await runBrowserTests(siteUrl.href, {
  async "every link has a target file"() {
    const pagePaths = readdirSync(siteUrl, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".html"),
    );
    assert.ok(pagePaths.length > 20);
    for (const pagePath of pagePaths) {
      const pageUrl = pathToFileURL(`site/${pagePath}`);
      for (const [, link] of readFileSync(pageUrl, "utf8").matchAll(/(?:href|src)="([^"]*)"/g))
        assert.ok(existsSync(fileURLToPath(new URL(link, pageUrl))), `${link} in ${pagePath}`);
    }
  },

  async "references link to definitions, and definitions to references"(page) {
    await page.goto("xref/app/main.cpp.html");
    await locateToken(page, 17, "squared").click();
    await waitForUrlSuffix(page, "/xref/geo/shape.cpp.html#5");
    await locateToken(page, 5, "squared").click();
    await assertTexts(page, "h2", ["Definitions 1", "Declarations 1", "References 2"]);
  },

  async "symbols can be searched"(page) {
    await page.goto("xref/app/main.cpp.html");
    await page.getByRole("combobox").fill("square");
    await assertTexts(page, ".suggestion:last-child .name", ["geo::squared"]);
    await page.keyboard.press("Enter");
    await page.locator("main .suggestion", { hasText: "geo::squared" }).click();
    await assertTexts(page, "h1 .name", ["geo::squared"]);
  },
});
