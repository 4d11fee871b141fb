// Tests each kind of link in the legend, and the controls of the source view.
import assert from "node:assert/strict";
import { assertTexts, getStyle, locateToken, runServerTests, waitForUrlSuffix } from "./browser.mjs";

await runServerTests({
  async "directories link to files, and #include to the included file"(page) {
    await page.goto("");
    await page.getByRole("link", { name: "app", exact: true }).click();
    await page.getByRole("link", { name: "main.cpp" }).click();
    await locateToken(page, 1, '"../geo/shape.h"').click();
    await waitForUrlSuffix(page, "/xref/geo/shape.h");
    assert.equal(await page.locator(".legend li").count(), 4);
  },

  async "a reference and a declaration link to the definition"(page) {
    for (const [file, line] of /** @type {const} */ ([["app/main.cpp", 17], ["geo/shape.h", 28]])) {
      await page.goto(`xref/${file}`);
      assert.equal(await getStyle(locateToken(page, line, "squared"), "text-decoration-line"), "underline");
      await locateToken(page, line, "squared").click();
      await waitForUrlSuffix(page, "/xref/geo/shape.cpp#5");
      await assertTexts(page, ".selected .line-number", ["5"]);
    }
  },

  async "a definition links to its overrides, declarations and references"(page) {
    await page.goto("xref/geo/shape.cpp");
    assert.equal(await getStyle(locateToken(page, 7, "area"), "font-weight"), "700");
    await locateToken(page, 7, "area").click();
    await assertTexts(page, "h2", ["Definitions 1", "Overrides 1", "Overridden By 1", "Declarations 1"]);
  },

  async "a class links to its derived classes"(page) {
    await page.goto("xref/geo/shape.h");
    await locateToken(page, 6, "Shape").click();
    await assertTexts(page, "h2:has-text('Derived Classes') + .panel .row b", ["Square", "Tile"]);
  },

  async "a reference to several definitions links to their list"(page) {
    await page.goto("xref/app/main.cpp");
    assert.equal(await getStyle(locateToken(page, 9, "legs"), "border-bottom-style"), "dashed");
    await locateToken(page, 9, "legs").click();
    await assertTexts(page, ".row .l", ["4", "7"]);
    await assertTexts(page, "h1", ["Multiple Definitions"]);
  },

  async "an unreferenced definition is marked in red"(page) {
    await page.goto("xref/geo/shape.cpp");
    await assertTexts(page, ".code .unused", ["perimeter"]);
    assert.equal(await getStyle(locateToken(page, 9, "perimeter"), "border-bottom"), "1px dashed rgb(209, 36, 47)");
  },

  async "inactive code is dimmed, and its names link to a search"(page) {
    await page.goto("xref/app/main.cpp");
    await assertTexts(page, ".inactive .line-number", ["15"]);
    assert.ok(Number(await getStyle(page.locator(".inactive code"), "opacity")) < 1);
    await locateToken(page, 15, "squared").click();
    await waitForUrlSuffix(page, "/xref/geo/shape.cpp#5");
  },

  async "hovering highlights one symbol's occurrences and shows its tooltip"(page) {
    await page.goto("xref/app/main.cpp");
    await locateToken(page, 11, "Room").hover();
    await assertTexts(page, "div:has(> code .highlighted) > .line-number", ["11", "13"]);
    await locateToken(page, 13, "area").hover();
    await assertTexts(page, ".tooltip:has-text('Shape') .doc", ["The size of the inside, in square units."]);
    assert.match((await page.locator(".tooltip .signature").textContent()) ?? "", /double area\(\) const/);
  },

  async "keys move between occurrences, pin highlights, go back and focus the search"(page) {
    await page.goto("xref/app/main.cpp");
    await locateToken(page, 13, "Total").focus();
    await page.keyboard.press("n");
    await assertTexts(page, "div:has(> code :focus) > .line-number", ["17"]);
    await page.keyboard.press("p");
    await assertTexts(page, "div:has(> code :focus) > .line-number", ["13"]);
    await page.keyboard.press("2");
    await assertTexts(page, ".pin2", ["Total", "Total"]);
    await page.keyboard.press("5");
    assert.equal(await page.locator(".pin2").count(), 0);
    await page.keyboard.press("Enter");
    await page.waitForURL(/\/symbol\//);
    await page.keyboard.press("u");
    await waitForUrlSuffix(page, "/xref/app/main.cpp");
    await page.keyboard.press("/");
    assert.equal(await page.locator(".search input:focus").count(), 1);
  },

  async "lines, ranges and names are anchors"(page) {
    await page.goto("xref/app/main.cpp#floorSpace");
    await assertTexts(page, ".selected .line-number", ["11"]);
    await page.locator('[id="13"] .line-number').click({ modifiers: ["Shift"] });
    await waitForUrlSuffix(page, "#11-13");
    await page.reload();
    await assertTexts(page, ".selected .line-number", ["11", "12", "13"]);
  },

  async "the outline and the toolbar track the visible function"(page) {
    await page.setViewportSize({ width: 1100, height: 230 });
    await page.goto("xref/app/main.cpp");
    await page.evaluate(() => scrollTo(0, 250));
    await assertTexts(page, ".current-symbol:has-text('floorSpace')", ["floorSpace"]);
    await page.getByPlaceholder("Outline").fill("hen::");
    await page.locator(".outline a:visible").click();
    await waitForUrlSuffix(page, "#7");
  },

  async "callers and derived classes expand"(page) {
    await page.goto("xref/geo/shape.cpp");
    await locateToken(page, 5, "squared").click();
    await page.getByRole("link", { name: "Callers" }).click();
    await assertTexts(page, ".tree .label", ["floorSpace", "geo::Square::area"]);
    await page.locator(".expand").first().click();
    await assertTexts(page, ".tree .tree .label", ["main"]);
    await page.goto("xref/geo/shape.h");
    await locateToken(page, 6, "Shape").click();
    await page.getByRole("link", { name: "Derived", exact: true }).click();
    await page.locator(".expand").click();
    await assertTexts(page, ".tree .tree .label", ["geo::Tile"]);
  },

  async "pages follow the dark color scheme and fit a 360-pixel viewport"(page) {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 700 });
    for (const url of ["", "xref/app/main.cpp", "?q=squared", "search?refs=squared"]) {
      await page.goto(url);
      assert.equal(await getStyle(page.locator("body"), "background-color"), "rgb(20, 22, 28)");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, url);
    }
  },
});
