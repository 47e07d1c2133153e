import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Environment } from "../../src/install/environment";
import { findInstaller, programIn } from "../../src/install/installers";
import { runner } from "../../src/install/programs";
import { torchBuild } from "../../src/install/torch";
import { resolveProgram } from "../../src/server/locate";

let folder: string;
let wheel: string;
let environment: Environment;

beforeEach(() => {
  folder = mkdtempSync(path.join(os.tmpdir(), "hoisql install "));
  wheel = path.join(folder, "hoisql-1-py3-none-any.whl");
  writeFileSync(wheel, "first");
  environment = new Environment(path.join(folder, "server"), folder);
});

afterEach(() => {
  rmSync(folder, { recursive: true });
  vi.unstubAllEnvs();
});

function makeProgram(file: string): string {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "", { mode: 0o755 });
  return file;
}

/** Installs with a package tool that only takes notes, and gives what it was asked for. */
async function install({ offered = "", failing = /^$/ } = {}): Promise<string[]> {
  const asked: string[] = [];
  const installer = {
    createEnvironment: async () => makeProgram(programIn(environment.folder, "python")),
    offered: async () => offered,
    install: async (...args: string[]) => {
      asked.push(args.join(" "));
      if (failing.test(args.join(" "))) throw new Error("no network");
    },
  };
  await environment.install(installer, "cpu", () => undefined);
  return asked;
}

test("a CPU build in the user's own index is taken from there", async () => {
  const asked = await install({ offered: "Available versions: 2.14.1, 2.13.0+cpu, 2.13.0" });
  expect(asked[0]).toBe("--no-deps torch==2.13.0+cpu");
  expect(asked.join()).not.toContain("--index-url");
});

test("behind a mirror, the install goes on without PyTorch's index", async () => {
  const asked = await install({ offered: "2.14.1", failing: /--index-url/ });
  expect(asked.slice(0, 2)).toEqual([expect.stringMatching(/--index-url .*\/cpu$/), wheel]);
  expect(await environment.state()).toBe("current");
});

test("a failed install does not count as one", async () => {
  await expect(install({ failing: /\.whl/ })).rejects.toThrow("no network");
  expect(await environment.state()).toBe("absent");
});

test("a new wheel of the same version replaces the server and leaves torch", async () => {
  await install();
  writeFileSync(wheel, "second");
  expect(await environment.state()).toBe("outdated");
  expect(await install()).toEqual([wheel, `--force-reinstall --no-deps ${wheel}`]);
  expect(await environment.state()).toBe("current");
});

test("an environment whose Python is gone is made again", async () => {
  await install();
  rmSync(programIn(environment.folder, "python"));
  expect(await environment.state()).toBe("absent");
});

test.each([
  ["linux", false, "cpu"],
  ["linux", true, undefined],
  ["win32", false, undefined],
  ["win32", true, "cu128"],
  ["darwin", false, undefined],
] as const)("on %s, with a GPU %s, the special torch build is %s", (platform, gpu, build) => {
  expect(torchBuild(platform, gpu)).toBe(build);
});

test("programs lie where each system puts them", () => {
  expect(programIn("C:\\Users\\An Lê", "hoisql", "win32")).toBe(
    "C:\\Users\\An Lê\\Scripts\\hoisql.exe",
  );
  expect(programIn("/Users/An Lê", "hoisql", "darwin")).toBe("/Users/An Lê/bin/hoisql");
});

test("a Python that does not work is passed over", async () => {
  makeProgram(path.join(folder, "python3"));
  vi.stubEnv("PATH", folder);
  expect(await findInstaller(folder, () => Promise.reject(new Error("too old")))).toBeUndefined();
});

test("a failing program gives its last words, and cancelling stops one", async () => {
  const abort = new AbortController();
  const run = runner(folder, (line) => line === "waiting" && abort.abort(), abort.signal);
  const node = (script: string) => run(process.execPath, "-e", script);
  await expect(node("console.error('disk full'); process.exit(1)")).rejects.toThrow("disk full");
  await expect(node("console.log('waiting'); setInterval(() => {}, 99)")).rejects.toThrow("abort");
});

test.each(["./bin/hoisql", "${workspaceFolder}/bin/hoisql", "~/bin/hoisql", '"bin/hoisql" '])(
  "the setting %s finds the program",
  async (setting) => {
    const program = makeProgram(path.join(folder, "bin", "hoisql"));
    vi.stubEnv("HOME", folder);
    expect(await resolveProgram(setting, folder)).toBe(program);
    expect(await resolveProgram("./bin", folder)).toBeNull();
  },
);
