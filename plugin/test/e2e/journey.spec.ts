// One user's first hour, in order, in one editor: starting it is what takes the time.
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { CodeServer, HOISQL, SAMPLE } from "./code-server";
import { ScriptedEndpoint } from "./endpoint";
import { Workbench } from "./workbench";

const QUESTION = "-- ? co bao nhieu khach hang o da nang";
const ANSWER = "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'";
const BRIEFLY = { timeout: 10_000 };
const numbers = (limit: string) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n ${limit})\n`;

const endpoint = new ScriptedEndpoint();
let server: CodeServer;
let ui: Workbench;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  await endpoint.start();
  server = new CodeServer({
    "hoisql.serverPath": HOISQL,
    "sqltools.connections": [{ name: "legacy", driver: "SQLite", database: "data/store.sqlite" }],
  });
  server.write("data/store.sqlite", readFileSync(SAMPLE));
  server.write("report.sql", "");
  ui = await Workbench.open(await server.start());
});

test.afterEach(async () => {
  await ui.page.screenshot({ path: test.info().outputPath("window.png") });
  expect(ui.webviewFaults).toEqual([]);
});

test.afterAll(async () => {
  await ui?.close();
  await server?.stop();
  endpoint.stop();
});

async function run(sql: string): Promise<void> {
  await ui.replaceText(sql);
  await ui.page.keyboard.press("Control+Enter");
}

async function exportAs(format: string, name: string): Promise<Buffer> {
  const file = path.join(server.workspace, name);
  // The editor's save dialog fills itself in the background, and can lose what is typed meanwhile.
  await expect(async () => {
    await ui.page.keyboard.press("Escape");
    rmSync(file, { force: true });
    await ui.results.getByRole("button", { name: "Export" }).click(BRIEFLY);
    await ui.option(format).click(BRIEFLY);
    const box = ui.quickInput.locator(".quick-input-box input");
    await expect(box).toHaveValue(/result\.\w+$/, BRIEFLY);
    await box.fill(file, BRIEFLY);
    await ui.quickInput.getByRole("button", { name: "OK" }).click(BRIEFLY);
    await expect(ui.notification(`to ${name}`)).toBeVisible(BRIEFLY);
  }).toPass();
  await ui.command("Notifications: Clear All Notifications");
  return readFileSync(file);
}

test("the walkthrough opens the sample, and chooses a model", async () => {
  await ui.command("HoiSQL: Get Started");
  await ui.page.getByRole("button", { name: "Try the Sample Database" }).click();
  await expect(ui.lens("Generate SQL").first()).toBeVisible();
  await expect(ui.status).toContainText("sample");

  await ui.page.getByText("Choose a stronger model").click();
  await ui.page.getByRole("button", { name: "Choose Model" }).click();
  await ui.option("Compatible Endpoint").click();
  await ui.answer("base URL", endpoint.url);
  await ui.answer("Model name", "scripted");
  await expect(ui.quickInput.locator("input[type=password]")).toBeVisible();
  await ui.answer("API key");
  await expect(ui.status).toContainText("scripted");
  expect(endpoint.requests).toHaveLength(1);
});

test("a database in the workspace is offered, connected and shown as a tree", async () => {
  await ui.command("View: Join All Editor Groups");
  await ui.openFile("report.sql");
  await ui.command("HoiSQL: Add Connection");
  await expect(ui.option("legacy")).toBeVisible();
  await ui.option("data/store.sqlite").click();
  await ui.answer("A short name");
  await expect(ui.status).toContainText("store · indexed");

  // A click is lost if the tree is being refreshed.
  await expect(async () => {
    await ui.page.getByRole("treeitem", { name: /^don_hang/ }).click();
    const key = ui.page.getByRole("treeitem", { name: /^khach_hang_id/ });
    await expect(key).toContainText("→ khach_hang.id", BRIEFLY);
  }).toPass();
});

test("generating can be cancelled, and leaves the file as it was", async () => {
  endpoint.reply = null;
  await ui.replaceText(QUESTION);
  await ui.page.keyboard.press("Control+Alt+Enter");
  await expect.poll(() => endpoint.requests.length, { timeout: 150_000 }).toBe(2);
  await ui.notification("Generating SQL").getByRole("button", { name: "Cancel" }).click();
  await expect(ui.notification("Generating SQL")).toBeHidden();
  expect(await ui.text()).toBe(QUESTION);
});

test("a reply with no SQL gives one message, with a button for the next step", async () => {
  endpoint.reply = "Good morning.";
  await ui.lens("Generate SQL").click();
  const message = ui.notification("no SQL in it");
  await message.getByRole("button", { name: "Choose Model" }).click();
  await expect(ui.option("Ollama")).toBeVisible();
  await expect(message).toBeHidden();
  await ui.page.keyboard.press("Escape");
  expect(await ui.text()).toBe(QUESTION);
});

test("the answer lands beneath the question as one undo step", async () => {
  endpoint.reply = ANSWER;
  await ui.lens("Generate SQL").click();
  await expect.poll(() => ui.text()).toMatch(/nang\nSELECT\s+COUNT.*'Đà Nẵng';/s);
  await ui.editor.click();
  await ui.page.keyboard.press("Control+Z");
  await expect.poll(() => ui.text()).toBe(QUESTION);
  await ui.page.keyboard.press("Control+Shift+Z");
  await expect.poll(() => ui.text()).toContain("'Đà Nẵng'");
});

test("the hover explains the question without asking the model", async () => {
  const asked = endpoint.requests.length;
  await ui.hoverOver("co bao nhieu", "Đà Nẵng");
  for (const part of ["khach_hang.tinh", "Tables", "Examples", "similarity"]) {
    await expect(ui.hover).toContainText(part);
  }
  expect(endpoint.requests).toHaveLength(asked);
});

test("a quick fix mends a wrong name", async () => {
  await ui.replaceText("SELECT ho_ten FROM khach_hnag");
  await expect(ui.page.locator(".squiggly-error")).toBeVisible();
  await ui.codeAction("khach_hang");
  await expect.poll(() => ui.text()).toBe("SELECT ho_ten FROM khach_hang");
  await expect(ui.page.locator(".squiggly-error")).toBeHidden();
});

test("a revision is shown as a diff before it is applied", async () => {
  endpoint.reply = "SELECT email FROM khach_hang";
  await ui.replaceText("SELECT ho_ten FROM khach_hang WHERE nosuch(1)");
  await ui.codeAction("Preview");
  await expect(ui.page.locator(".monaco-diff-editor .editor.modified")).toContainText("email");
  await ui.page.screenshot({ path: test.info().outputPath("diff.png") });
  await ui.page.getByRole("button", { name: "Apply Revision" }).click();
  await expect(ui.page.locator(".monaco-diff-editor")).toBeHidden();
  await expect.poll(() => ui.text()).toMatch(/^SELECT\s+email\s+FROM khach_hang;?$/);
});

test("a discarded refinement changes nothing", async () => {
  const before = await ui.text();
  endpoint.reply = "SELECT email FROM khach_hang LIMIT 5";
  await ui.takeLens("Refine", ui.quickInput);
  await ui.answer("What should change", "chỉ 5 dòng");
  await expect(ui.page.locator(".monaco-diff-editor .editor.modified")).toContainText("LIMIT");
  await ui.page.getByRole("button", { name: "Discard Revision" }).click();
  await expect(ui.page.locator(".monaco-diff-editor")).toBeHidden();
  expect(await ui.text()).toBe(before);
});

test("a result has a grid and a chart, which follow an unaccented filter", async () => {
  await ui.command("Notifications: Clear All Notifications");
  await ui.replaceText(
    "SELECT tinh, COUNT(*) AS so_khach FROM khach_hang GROUP BY 1 ORDER BY 2 DESC",
  );
  await ui.takeLens("Run", ui.results.locator("#summary"));
  await expect(ui.results.locator("#summary")).toHaveText(/^\d+ rows · .*s · store$/);
  await expect(ui.results.getByRole("img", { name: "Chart of so_khach by tinh" })).toBeVisible();
  await ui.page.screenshot({ path: test.info().outputPath("chart.png") });
  await ui.results.getByRole("searchbox").fill("da nang");
  await expect.poll(() => ui.column(0)).toEqual(["Đà Nẵng"]);
  await expect(ui.results.locator("#summary")).toContainText(/^1 of \d+ rows/);
});

test("the result is exported in each format", async () => {
  expect(String(await exportAs("CSV", "out.csv"))).toMatch(/^\ufefftinh,so_khach\r?\n.*Đà Nẵng/s);
  expect(String(await exportAs("JSON", "out.json"))).toContain("Đà Nẵng");
  expect(String(await exportAs("Excel", "out.xlsx"))).toMatch(/^PK/);
});

test("values are shown, sorted, filtered and copied exactly, by keyboard", async () => {
  const [small, large] = ["9223372036854775806", "9223372036854775807"];
  await run(
    `SELECT ${large} AS a, '<b>x</b>' AS a\nUNION ALL SELECT ${small}, NULL\nUNION ALL SELECT 99, '=1'`,
  );
  await expect.poll(() => ui.column(1)).toEqual(["<b>x</b>", "NULL", "=1"]);
  const { keyboard } = ui.page;
  await ui.results.getByRole("button", { name: "Export" }).focus();
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect.poll(() => ui.column(0)).toEqual(["99", small, large]);
  await keyboard.press("ArrowDown");
  await keyboard.press("Control+C");
  await expect.poll(() => ui.clipboard()).toBe("99");
  await keyboard.press("Control+A");
  await keyboard.press("Control+C");
  await expect.poll(() => ui.clipboard()).toBe(`a\ta\n99\t'=1\n${small}\t\n${large}\t<b>x</b>`);

  await keyboard.press("ArrowUp");
  await keyboard.press("Control+Enter");
  await ui.results.getByRole("textbox", { name: "Filter Value" }).first().fill(large);
  await expect.poll(() => ui.column(0)).toEqual([large]);
});

test("a capped result is marked, scrolls to its end and is exported whole", async () => {
  await run(`${numbers("LIMIT 100500")}SELECT i, 'dòng ' || i AS ten FROM n`);
  await expect(ui.results.locator("#summary")).toContainText("100,000 rows");
  await expect(ui.results.getByText("Capped")).toBeVisible();
  await ui.results.getByRole("gridcell", { name: "dòng 1", exact: true }).click();
  await ui.page.keyboard.press("Control+End");
  await expect(ui.results.getByRole("gridcell", { name: "dòng 100000" })).toBeVisible();
  expect(String(await exportAs("CSV", "all.csv"))).toContain("100500,dòng 100500");
});

test("a slow query is cancelled, and a write is refused", async () => {
  await run(`${numbers("")}SELECT COUNT(*) FROM n`);
  await ui.results.getByRole("button", { name: "Cancel" }).click();
  await expect(ui.results.getByText("The query was cancelled.")).toBeVisible();
  await run("DELETE FROM khach_hang");
  await expect(ui.results.locator("#notice.failed")).toContainText(/read/i);
});

test("the server comes back after a crash, on the same connection", async () => {
  const [crashed] = server.languageServers();
  process.kill(crashed, "SIGKILL");
  await expect.poll(() => server.languageServers().filter((id) => id !== crashed)).toHaveLength(1);
  await expect(ui.status).toContainText("store");
  await run("SELECT COUNT(*) FROM cua_hang");
  await expect(ui.results.locator("#summary")).toHaveText(/^1 row · .* · store$/);
});

test("the doctor reports, and a setting turns the server's text to Vietnamese", async () => {
  await ui.editor.click();
  await ui.command("HoiSQL: Check Setup");
  await expect(ui.notification("Every check passed.")).toBeVisible();
  server.configureWorkspace({ "hoisql.language": "vi" });
  await expect(ui.lens("Chạy")).toBeVisible();
});

test("a server that cannot start gives one message", async () => {
  await ui.command("Notifications: Clear All Notifications");
  server.write("broken", "#!/bin/sh\nexit 1\n", 0o755);
  server.configureWorkspace({ "hoisql.serverPath": "./broken" });
  await expect(ui.notification("did not start")).toBeVisible();
  await expect(ui.notification("")).toHaveCount(1);
  await expect(ui.status.locator(".codicon-error")).toBeVisible();
});
