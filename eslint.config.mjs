import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: [".venv", "dist", "test-results"] },
  js.configs.recommended,
  {
    files: ["plugin/src/**/*.ts", "plugin/webview/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["plugin/test/**/*.ts"], extends: [typescript.configs.recommended] },
);
