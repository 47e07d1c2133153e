import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Installer, programIn } from "./installers";
import { installTorch } from "./torch";

export type Step = "environment" | "torch" | "server";

/** The private Python environment that holds the wheel shipped with the extension. */
export class Environment {
  readonly program: string;
  /** Holds the hash of the installed wheel. Written last, so a broken-off install has none. */
  private readonly stamp: string;

  constructor(
    readonly folder: string,
    private readonly wheelFolder: string,
  ) {
    this.program = programIn(folder, "hoisql");
    this.stamp = path.join(folder, "wheel.sha256");
  }

  async state(): Promise<"absent" | "outdated" | "current"> {
    if (!existsSync(this.stamp)) return "absent";
    // The environment's Python is a link, which dangles once the system's Python is replaced.
    if (!existsSync(programIn(this.folder, "python"))) return "absent";
    const installed = await readFile(this.stamp, "utf8");
    return installed === (await this.wheelHash()) ? "current" : "outdated";
  }

  async install(
    installer: Installer,
    torchBuild: string | undefined,
    onStep: (step: Step) => void,
  ): Promise<void> {
    const wheel = await this.wheel();
    if ((await this.state()) === "absent") {
      onStep("environment");
      await rm(this.folder, { recursive: true, force: true });
      await installer.createEnvironment();
      if (torchBuild) {
        onStep("torch");
        await installTorch(installer, torchBuild);
      }
    }
    onStep("server");
    await installer.install(wheel);
    // A new wheel may carry the old version number, which the line above takes as installed.
    await installer.install("--force-reinstall", "--no-deps", wheel);
    await writeFile(this.stamp, await this.wheelHash());
  }

  private async wheel(): Promise<string> {
    const name = (await readdir(this.wheelFolder)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error(`No wheel in ${this.wheelFolder}`);
    return path.join(this.wheelFolder, name);
  }

  private async wheelHash(): Promise<string> {
    return createHash("sha256")
      .update(await readFile(await this.wheel()))
      .digest("hex");
  }
}
