import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "src-tauri", "ui/dist", "ui/src/api/generated.ts"]),
  js.configs.recommended,
  ts.configs.strict,
  { rules: { eqeqeq: "error" } },
  {
    files: ["ui/src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.*"],
    extends: [ts.configs.strictTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": "error",
    },
  },
);
