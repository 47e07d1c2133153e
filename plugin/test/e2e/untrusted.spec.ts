import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { CodeServer, HOISQL } from "./code-server";
import { Workbench } from "./workbench";

let server: CodeServer;
let ui: Workbench;

test.afterEach(async () => {
  await ui?.page.screenshot({ path: test.info().outputPath("window.png") });
  await ui?.close();
  await server?.stop();
});

test("nothing starts until the workspace is trusted", async () => {
  server = new CodeServer({
    "hoisql.serverPath": HOISQL,
    "security.workspace.trust.startupPrompt": "never",
  });
  const started = path.join(server.workspace, "started");
  server.write("own-server", `#!/bin/sh\ntouch "${started}"\nexec "${HOISQL}" "$@"\n`, 0o755);
  server.configureWorkspace({ "hoisql.serverPath": "./own-server" });
  server.write("report.sql", "-- @db sample\nSELECT 1");
  ui = await Workbench.open(await server.start({ trusted: false }));

  await ui.openFile("report.sql");
  await expect(ui.status.locator(".codicon-shield")).toBeVisible();
  await ui.command("HoiSQL: Run Statement");
  const warning = ui.notification("until you trust this workspace");
  await expect(warning).toBeVisible();
  expect(server.languageServers()).toEqual([]);
  expect(existsSync(started)).toBe(false);

  await warning.getByRole("button", { name: "Manage Workspace Trust" }).click();
  await ui.page.getByRole("button", { name: "Trust", exact: true }).click();
  await expect.poll(() => existsSync(started)).toBe(true);
});
