import type { Installer } from "./installers";

const PYTORCH_BUILDS = "https://download.pytorch.org/whl";

/**
 * The build to ask for where the usual one is wrong: on Linux it carries gigabytes of CUDA, and on
 * Windows it has none.
 */
export function torchBuild(platform: NodeJS.Platform, hasGpu: boolean): string | undefined {
  if (platform === "linux" && !hasGpu) return "cpu";
  if (platform === "win32" && hasGpu) return "cu128";
  return undefined;
}

/**
 * Takes the build from the user's own index if it is there, and else from PyTorch. Behind a mirror
 * that has neither, this does nothing, and the usual build comes with the server's other packages.
 */
export async function installTorch(installer: Installer, build: string): Promise<void> {
  const offered = await installer.offered("torch").catch(() => "");
  const version = new RegExp(String.raw`\d[\d.]*\+${build}\b`).exec(offered)?.[0];
  const source = version
    ? [`torch==${version}`]
    : ["torch", "--index-url", `${PYTORCH_BUILDS}/${build}`];
  await Promise.allSettled([installer.install("--no-deps", ...source)]);
}
