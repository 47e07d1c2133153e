import path from "node:path";
import which from "which";
import { type Run, succeeds } from "./programs";

/** uv or pip, bound to one virtual environment. Both keep the user's own index and proxy. */
export interface Installer {
  createEnvironment(): Promise<unknown>;
  install(...args: string[]): Promise<unknown>;
  /** Text that names the versions of a package that the user's own index offers. */
  offered(name: string): Promise<string>;
}

// The newest Python often has no torch yet, so the releases known to have one go first.
const PYTHONS = ["python3.13", "python3.12", "python3.11", "python3", "python", "py"];
const IS_USABLE = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))";

export async function findInstaller(environment: string, run: Run): Promise<Installer | undefined> {
  const python = programIn(environment, "python");
  const uv = await which("uv", { nothrow: true });
  if (uv) {
    const install = (...args: string[]) => run(uv, "pip", "install", "--python", python, ...args);
    return {
      createEnvironment: () => run(uv, "venv", "--no-project", "--python", ">=3.11", environment),
      install,
      offered: (name) => install("--dry-run", "--no-deps", name),
    };
  }
  const base = await findPython(run);
  if (!base) return undefined;
  const pip = (...args: string[]) => run(python, "-m", "pip", "--no-input", ...args);
  return {
    createEnvironment: () => run(base, "-m", "venv", environment),
    // Compiling every module of torch ahead of time would take most of the install.
    install: (...args) => pip("install", "--no-compile", "--progress-bar=off", ...args),
    offered: (name) => pip("index", "versions", name),
  };
}

export function programIn(environment: string, name: string, platform = process.platform): string {
  return platform === "win32"
    ? path.win32.join(environment, "Scripts", `${name}.exe`)
    : path.posix.join(environment, "bin", name);
}

async function findPython(run: Run): Promise<string | undefined> {
  for (const name of PYTHONS) {
    const python = await which(name, { nothrow: true });
    if (python && (await succeeds(run(python, "-c", IS_USABLE)))) return python;
  }
  return undefined;
}
