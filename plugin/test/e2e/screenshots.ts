// Retakes docs/images with the default model, or with the one in HOISQL_MODEL and HOISQL_MODEL_URL.
import path from "node:path";
import { expect, test } from "@playwright/test";
import { CodeServer, HOISQL, ROOT } from "./code-server";
import { Workbench } from "./workbench";

const QUESTIONS = ["co bao nhieu khach hang o da nang", "how many customers are in each province"];
const THEMES = { dark: "Dark Modern", light: "Light Modern" };
const MODEL_TIME = { timeout: 600_000 };

let server: CodeServer;
let ui: Workbench;

test.afterEach(async () => {
  await ui?.page.screenshot({ path: test.info().outputPath("window.png") });
  await ui?.close();
  await server?.stop();
});

test("the pictures of the docs", async () => {
  server = new CodeServer({
    "hoisql.serverPath": HOISQL,
    "breadcrumbs.enabled": false,
    "editor.fontFamily": "'Noto Sans Mono', Menlo, Consolas, monospace",
    "editor.hover.above": false,
    "editor.lightbulb.enabled": "off",
    "editor.wordWrap": "on",
    "files.autoSave": "afterDelay",
    "window.commandCenter": false,
    "workbench.layoutControl.enabled": false,
  });
  server.write(
    "report.sql",
    `-- @db sample\n${QUESTIONS.map((text) => `\n-- ? ${text}\n`).join("")}`,
  );
  const { HOISQL_MODEL, HOISQL_MODEL_URL } = process.env;
  const url = await server.start({ variables: { HOISQL_MODEL, HOISQL_MODEL_URL } });
  ui = await Workbench.open(url, { width: 1200, height: 720, scale: 1.5 });
  const { page } = ui;

  await ui.openFile("report.sql");
  await page.getByRole("tab", { name: "HoiSQL" }).click();
  await page.getByRole("treeitem", { name: /^khach_hang/ }).click();
  for (const [index, question] of QUESTIONS.entries()) {
    await ui.editor.getByText(question).click();
    await page.keyboard.press("Control+Alt+Enter");
    const outcome = ui.notification("").filter({ hasNotText: "Generating SQL" });
    console.log(await outcome.innerText(MODEL_TIME));
    await expect(ui.lens("Run")).toHaveCount(index + 1);
    await ui.command("Notifications: Clear All Notifications");
  }
  await ui.takeLens("Run", ui.results.locator("#summary"));
  await raisePanel(90);

  for (const [name, theme] of Object.entries(THEMES)) {
    server.configureWorkspace({ "workbench.colorTheme": theme });
    await expect(ui.results.locator("body")).toHaveAttribute("data-vscode-theme-id", theme);
    await ui.editor.getByText("sample").click();
    await page.keyboard.press("Control+Home");
    await page.mouse.move(600, 10);
    await expect(ui.hover).toBeHidden();
    await page.screenshot({ path: picture(`editor-${name}`) });
    await ui.hoverOver(QUESTIONS[0], "Examples");
    const clip = (await page.locator(".part.editor").boundingBox())!;
    await page.screenshot({ path: picture(`hover-${name}`), clip: { ...clip, height: 366 } });
  }
});

function picture(name: string): string {
  return path.join(ROOT, "docs/images", `${name}.png`);
}

async function raisePanel(pixels: number): Promise<void> {
  const { x, y } = (await ui.page.locator(".part.panel").boundingBox())!;
  await ui.page.mouse.move(x + 200, y);
  await ui.page.mouse.down();
  await ui.page.mouse.move(x + 200, y - pixels);
  await ui.page.mouse.up();
}
