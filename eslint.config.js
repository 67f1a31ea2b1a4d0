import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

/**
 * The folders of `ui/src`, lowest layer first. A folder imports only from lower layers, so never from a folder in
 * its own layer.
 */
const LAYERS = [
  ["api"],
  ["format"],
  ["controls"],
  ["state"],
  // The features.
  ["credentials", "listing", "manifest", "markdown"],
  ["citations", "inspector", "models", "repo", "search"],
  ["canvas", "composer", "filter", "settings"],
  ["learner"],
  ["chat", "courses"],
  ["palette"],
  ["shell"],
];

/** Unlike `no-restricted-imports`, a selector also sees `import()`, in code and in types. */
const IMPORT =
  ":matches(ImportDeclaration, ExportAllDeclaration, ExportNamedDeclaration, ImportExpression, TSImportType)";

const restrict = (files, selector, message) => ({
  files,
  rules: { "no-restricted-syntax": ["error", { selector, message }] },
});

const layerRules = [
  // A listed folder replaces this rule with its own.
  restrict(["ui/src/*/**/*.{ts,tsx}"], "Program", "Add this folder to LAYERS in eslint.config.js."),
  ...LAYERS.flatMap((layer, level) =>
    layer.map((folder) => {
      const forbidden = [...LAYERS.slice(level).flat(), "main"].filter((other) => other !== folder);
      return restrict(
        [`ui/src/${folder}/**/*.{ts,tsx}`],
        String.raw`${IMPORT}[source.value=/\.\.\x2F(${forbidden.join("|")})(\x2F|$)/]`,
        `${folder}/ may import only from lower layers (LAYERS in eslint.config.js). Move what is shared down.`,
      );
    }),
  ),
];

export default defineConfig(
  globalIgnores(["target", "src-tauri", "ui/dist", "ui/src/api/generated.ts"]),
  js.configs.recommended,
  ts.configs.strict,
  { rules: { eqeqeq: "error" } },
  layerRules,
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
