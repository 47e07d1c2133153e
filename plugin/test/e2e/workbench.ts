import { chromium, expect, type Locator, type Page } from "@playwright/test";
import { findProgram } from "./code-server";

/** VS Code's window, worked as a user works it. */
export class Workbench {
  /** What the content policy blocked, and what the results view threw. */
  readonly webviewFaults: string[] = [];

  private constructor(readonly page: Page) {
    page.on("console", (message) => {
      const isOurs = message.location().url.endsWith("results.js");
      if (isOurs && ["error", "warning"].includes(message.type())) {
        this.webviewFaults.push(message.text());
      }
    });
    page.on(
      "pageerror",
      ({ stack }) => stack?.includes("results.js") && this.webviewFaults.push(stack),
    );
  }

  static async open(url: string, { width = 1280, height = 800, scale = 1 } = {}) {
    const browser = await chromium.launch({
      executablePath: findProgram("chromium", "CHROMIUM"),
      args: ["--disable-quic", "--disable-gpu"],
    });
    const page = await browser.newPage({
      viewport: { width, height },
      deviceScaleFactor: scale,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await page.goto(url);
    await page.getByRole("tab", { name: "HoiSQL" }).waitFor();
    return new Workbench(page);
  }

  close(): Promise<void> {
    return this.page.context().browser()!.close();
  }

  get status(): Locator {
    return this.page.locator('.statusbar-item[id="hoisql.hoisql.status"]');
  }

  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance .view-lines").first();
  }

  get results() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  get quickInput(): Locator {
    return this.page.locator(".quick-input-widget");
  }

  get hover(): Locator {
    return this.page.locator(".monaco-editor .monaco-hover:visible");
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notifications-toasts .notification-list-item", { hasText: text });
  }

  lens(title: string): Locator {
    return this.page.locator(".codelens-decoration a:visible", { hasText: title });
  }

  /** A lens is redrawn soon after an edit, and a click at that moment can be lost. */
  async takeLens(title: string, until: Locator): Promise<void> {
    await expect(async () => {
      await this.lens(title).last().click();
      await expect(until).toBeVisible({ timeout: 15_000 });
    }).toPass();
  }

  /** The cells of one column of the results, from the top. */
  column(index: number): Promise<string[]> {
    return this.results
      .locator(`.ag-cell[col-id="${index}"]`)
      .evaluateAll((cells) =>
        cells
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .map((cell) => cell.textContent!),
      );
  }

  /** The visible lines of the active editor. */
  async text(): Promise<string> {
    const lines = await this.editor
      .locator(".view-line")
      .evaluateAll((elements) =>
        elements.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent),
      );
    return lines.join("\n").replaceAll("\u00a0", " ");
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.quickInput.locator(".quick-input-box input").fill(`>${title}`);
    await this.option(title).click();
  }

  option(text: string): Locator {
    return this.quickInput.getByRole("option").filter({ hasText: text }).first();
  }

  /** Answers the input box that shows `prompt`. No `text` accepts what it suggests. */
  async answer(prompt: string, text?: string): Promise<void> {
    await expect(this.quickInput).toContainText(prompt);
    if (text !== undefined) await this.quickInput.locator(".quick-input-box input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  async openFile(name: string): Promise<void> {
    await this.command("View: Show Explorer");
    await this.page.getByRole("treeitem", { name, exact: true }).dblclick();
    await expect(this.page.locator(".tab.active", { hasText: name })).toBeVisible();
  }

  async replaceText(text: string): Promise<void> {
    await this.editor.click();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.press("Control+V");
    await expect.poll(() => this.text()).toBe(text);
  }

  /** Takes the action from the light bulb's menu at the cursor. */
  async codeAction(title: string | RegExp): Promise<void> {
    const action = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title });
    await expect(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await action.first().waitFor({ timeout: 3000 });
    }).toPass();
    await expect(async () => {
      if (await action.first().evaluate((row) => row.classList.contains("focused"))) return;
      await this.page.keyboard.press("ArrowDown");
      throw new Error("not there yet");
    }).toPass({ intervals: [50] });
    await this.page.keyboard.press("Enter");
  }

  async hoverOver(word: string, until: string): Promise<void> {
    await expect(async () => {
      await this.page.mouse.move(0, 0);
      await this.editor.getByText(word).first().hover();
      await expect(this.hover).toContainText(until, { timeout: 15_000 });
    }).toPass();
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
