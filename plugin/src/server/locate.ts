import os from "node:os";
import path from "node:path";
import which from "which";

/** The program that a setting names: a name on PATH, or a path from `~` or the workspace. */
export function resolveProgram(setting: string, workspace?: string): Promise<string | null> {
  const base = workspace ?? os.homedir();
  const expanded = setting
    .trim()
    .replace(/^"(.*)"$/, "$1") // Windows' "Copy as path" adds the quotes.
    .replace(/^~(?=[\\/])/, () => os.homedir())
    .replace("${workspaceFolder}", () => base);
  const isPath = /[\\/]/.test(expanded);
  return which(isPath ? path.resolve(base, expanded) : expanded, { nothrow: true });
}
