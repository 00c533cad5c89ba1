import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const MARKUP = "Names, comments, values and errors are shown as text, never as markup.";

export default defineConfig(
  { ignores: ["src/api/schema.ts"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: MARKUP },
        { selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]", message: MARKUP },
      ],
    },
  },
  // Playwright reads a fixture's needs from its first parameter, which may be empty.
  { files: ["tests/**"], rules: { "no-empty-pattern": "off" } },
);
