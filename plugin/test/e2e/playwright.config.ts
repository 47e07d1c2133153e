import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../../test-results",
  reporter: "list",
  workers: 1,
  retries: process.env.CI ? 2 : 0, // A pass on a retry is reported as flaky.
  timeout: 180_000,
  expect: { timeout: 40_000, toPass: { timeout: 60_000 } },
  use: { actionTimeout: 40_000 },
  projects: [
    { name: "editor", testMatch: "*.spec.ts" },
    { name: "screenshots", testMatch: "screenshots.ts", timeout: 900_000 },
  ],
});
