// Fills dist/ with all that the .vsix runs: the extension, its webview and the server's wheel.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const bundled = { bundle: true, minify: true, target: "es2022", outdir: "dist" };
await build({
  ...bundled,
  entryPoints: { extension: "plugin/src/extension.ts" },
  platform: "node",
  external: ["vscode"],
});
await build({
  ...bundled,
  entryPoints: [
    { in: "plugin/webview/main.ts", out: "results" },
    { in: "plugin/webview/results.css", out: "results" },
  ],
});

const python = process.platform === "win32" ? "python" : "python3";
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", "."], {
  stdio: "inherit",
});
