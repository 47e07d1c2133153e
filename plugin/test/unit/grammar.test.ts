import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate, { type IGrammar } from "vscode-textmate";

// tm-grammars ships the SQL grammar that VS Code itself uses.
const GRAMMARS: Record<string, string> = {
  "source.sql": "node_modules/tm-grammars/grammars/sql.json",
  "hoisql.injection": "grammars/hoisql.tmLanguage.json",
};

let sql: IGrammar;

beforeAll(async () => {
  await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => JSON.parse(readFileSync(GRAMMARS[scope], "utf8")),
    getInjections: () => ["hoisql.injection"],
  });
  sql = (await registry.loadGrammar("source.sql"))!;
});

/** The pieces of text whose innermost scope matches. */
function marked(text: string, scope: RegExp): string[] {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = sql.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scope.test(scopes.at(-1)!))
      .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex).trim());
  });
}

test.each([
  ["-- ? có bao nhiêu khách hàng", ["?", "có bao nhiêu khách hàng"]],
  ["  --?top 5", ["?", "top 5"]],
  ["SELECT 1; -- ? and then", ["?", "and then"]],
  ["-- ? sales\n  -- by month\nSELECT 1\n-- a note", ["?", "sales", "by month"]],
  ["-- ? one\n\n-- a note", ["?", "one"]],
  ["-- ? one\n-- ? two", ["?", "one", "?", "two"]],
  ["-- ? one\n-- @db shop\n-- a note", ["?", "one", "@db", "shop"]],
  ["-- @DB cửa-hàng;", ["@DB", "cửa-hàng"]],
  ["-- is this right?", []],
  ["-- a note -- ? no question", []],
  ["-- @dbx shop", []],
  ["SELECT '-- ? in a string'", []],
  ["/*\n-- ? in a block\n*/", []],
])("%j highlights %j", (text, expected) => {
  expect(marked(text, /\.hoisql$/)).toEqual(expected);
});

test("a quote in a question does not reach the SQL beneath it", () => {
  expect(marked("-- ? what's sold\nSELECT a FROM b", /^keyword\..*sql$/)).toEqual([
    "?",
    "SELECT",
    "FROM",
  ]);
});
