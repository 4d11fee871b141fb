// Decodes a SCIP file with Sourcegraph's own decoder, prints it, and fails if it
// violates a rule of the format. Usage: node decode.js INDEX [--quiet]
"use strict";

const assert = require("node:assert");
const fs = require("node:fs");
const { scip } = require("@sourcegraph/scip-typescript/dist/src/scip.js");

const namePattern = "(?:[\\w+$-]+|`(?:[^`]|``)+`)";
const descriptorPattern = `${namePattern}(?:[/#.:!]|\\([\\w+$-]*\\)\\.)`;
const symbolGrammar = new RegExp(
  `^(?:local [\\w+$-]+|xref \\. \\. \\. (?:${descriptorPattern})+)$`,
);
const roleNames = ["Definition", "Import", "WriteAccess", "ReadAccess", "ForwardDefinition"];

const printLine = process.argv[3] === "--quiet" ? () => {} : console.log;

// Checks `symbol` against the grammar and returns it without the common prefix.
function formatSymbol(symbol) {
  assert.match(symbol, symbolGrammar);
  return symbol.replace("xref . . . ", "");
}

function formatRelationship(relationship) {
  const implementationLabel = relationship.is_implementation ? "implements" : "";
  const referenceLabel = relationship.is_reference ? "+refers" : "";
  return `${implementationLabel}${referenceLabel} ${formatSymbol(relationship.symbol)}`;
}

function printSymbolInformation(prefix, info) {
  printLine(
    prefix,
    formatSymbol(info.symbol),
    scip.SymbolInformation.Kind[info.kind],
    JSON.stringify(info.documentation),
    ...info.relationships.map(formatRelationship),
  );
}

function printDocument(scipDocument) {
  // The path must be relative and normalized.
  assert.doesNotMatch(scipDocument.relative_path, /^\/|(^|\/)\.\.?\/|\/\//);
  printLine("document", scipDocument.relative_path, scipDocument.language);
  // Each symbol that the document defines has exactly one SymbolInformation.
  const definedSymbols = new Set(scipDocument.symbols.map((info) => info.symbol));
  assert.strictEqual(definedSymbols.size, scipDocument.symbols.length);
  for (const { range, symbol, symbol_roles: roleMask } of scipDocument.occurrences) {
    const isSingleLine = range.length === 3;
    assert.ok(isSingleLine ? range[1] <= range[2] : range[0] < range[2]);
    assert.ok(!(roleMask & scip.SymbolRole.Definition) || definedSymbols.has(symbol), symbol);
    const roles = roleNames.filter((roleName) => roleMask & scip.SymbolRole[roleName]);
    printLine(range.join(":"), formatSymbol(symbol), ...roles);
  }
  scipDocument.symbols.forEach((info) => printSymbolInformation("symbol", info));
}

const index = scip.Index.deserialize(fs.readFileSync(process.argv[2]));
assert.strictEqual(index.metadata.text_document_encoding, scip.TextEncoding.UTF8);
printLine(index.metadata.tool_info.name, index.metadata.project_root);
index.documents.forEach(printDocument);
index.external_symbols.forEach((info) => printSymbolInformation("external", info));
