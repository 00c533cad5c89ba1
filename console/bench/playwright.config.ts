import { defineConfig } from "@playwright/test";

import tests from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: process.env.TARN_TEST_OUTPUT ?? "../../build/console/bench-results",
  workers: 1,
  timeout: 1_800_000,
  reporter: [["dot"]],
});
