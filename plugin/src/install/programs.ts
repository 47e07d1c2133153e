import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";

/** Runs a program to its end and gives its output. Rejects with its last lines if it fails. */
export type Run = (program: string, ...args: string[]) => Promise<string>;

const LINES_IN_ERROR = 3;

/** `cwd` must be a folder of our own: Python imports from the folder that it starts in. */
export function runner(cwd: string, onLine: (line: string) => void, signal: AbortSignal): Run {
  return (program, ...args) =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args, {
        cwd,
        signal,
        stdio: ["ignore", "pipe", "pipe"],
        windowsHide: true,
      });
      const lines: string[] = [];
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (raw) => {
          const line = stripVTControlCharacters(raw);
          if (!line.trim()) return;
          lines.push(line);
          onLine(line);
        });
      }
      child.on("error", reject);
      child.on("close", (code) => {
        if (code === 0) resolve(lines.join("\n"));
        else reject(new Error(lines.slice(-LINES_IN_ERROR).join("\n")));
      });
    });
}

export function succeeds(running: Promise<unknown>): Promise<boolean> {
  return running.then(
    () => true,
    () => false,
  );
}
