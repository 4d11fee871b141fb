// Paths are relative to the repository root, where scripts/lint-web runs.
import js from "@eslint/js";
import globals from "globals";

/** The declarations of common.js, which the other scripts use. */
const commonGlobals = [
  "siteRoot",
  "isExport",
  "findElement",
  "findElements",
  "createElement",
  "fetchElement",
  "getAdjacentItem",
  "bindKey",
  "addLinkListener",
];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "It parses names and paths as HTML; use createElement or textContent.",
        })),
      ],
    },
  },
  {
    files: ["viewer/web/assets/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["viewer/web/assets/*.js"],
    ignores: ["viewer/web/assets/common.js"],
    languageOptions: { globals: Object.fromEntries(commonGlobals.map((name) => [name, "readonly"])) },
  },
  {
    files: ["test/export/Inputs/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  {
    files: ["test/web/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
