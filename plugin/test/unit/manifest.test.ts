import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (file: string) => readFileSync(file, "utf8");
const json = (file: string) => JSON.parse(read(file));
const found = (text: string, pattern: RegExp) =>
  new Set(Array.from(text.matchAll(pattern), (match) => match[1]));

const source = readdirSync("plugin/src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => read(`plugin/src/${file}`))
  .join("\n");

test("every text in the code has Vietnamese, with the same fields", () => {
  const bundle: Record<string, string> = json("plugin/l10n/bundle.l10n.vi.json");
  expect(new Set(Object.keys(bundle))).toEqual(found(source, /l10n\.t\(\s*"(.*?)"/g));
  for (const [english, vietnamese] of Object.entries(bundle)) {
    expect(found(vietnamese, /(\{\d\})/g), english).toEqual(found(english, /(\{\d\})/g));
  }
});

test.each(["package.nls.json", "package.nls.vi.json"])("%s has the manifest's texts", (file) => {
  expect(new Set(Object.keys(json(file)))).toEqual(found(read("package.json"), /"%(.*?)%"/g));
});

test("the commands in the manifest are those that the code registers", () => {
  const declared = json("package.json").contributes.commands.map(
    ({ command }: { command: string }) => command.replace("hoisql.", ""),
  );
  const table = /const commands.*?\n {2}};/s.exec(read("plugin/src/commands/index.ts"))![0];
  expect(found(table, /^ {4}(\w+)[:,]/gm)).toEqual(new Set(declared));
});

test("the extension and the server share a version", () => {
  expect(read("pyproject.toml")).toContain(`\nversion = "${json("package.json").version}"`);
});
