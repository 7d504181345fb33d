import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const onlyInTable = "Give the mode a property in modes.ts, and ask for that.";
const isMode = ":matches(Identifier[name=mode], MemberExpression[property.name=mode])";
/** The ways of telling one mode from another by what it is. Comparing two modes with each other is none. */
const conditionalsOnMode = [
  "MemberExpression[object.name=Mode]",
  "VariableDeclarator[init.name=Mode]",
  "ImportSpecifier[imported.name=Mode][local.name!=Mode]",
  `BinaryExpression[right.raw=/^\\d/] > ${isMode}`,
  `BinaryExpression[left.raw=/^\\d/] > ${isMode}`,
  `SwitchStatement > ${isMode}`,
  ":matches(BinaryExpression, SwitchStatement) > MemberExpression[object.callee.name=specOf][property.name=/^(name|look)$/]",
  "Literal[value=/^MODE_/]",
].map((selector) => ({ selector, message: onlyInTable }));

const anotherPage = {
  regex: "/(web|viewer|editor|admin_web)/",
  message: "What pages share belongs in mobile_client/shared_web.",
};

export default defineConfig(
  { ignores: ["build/", "mobile_client/*/generated/", "data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // These also hold functions that run in the page.
  {
    files: [
      "tests/admin/**",
      "tests/browser/**",
      "tests/sdk/**",
      "sdk/typescript/examples/**",
      "tests/support/{driven_phone,phone,player}.js",
    ],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      // Text from levels and players must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
      "no-restricted-imports": ["error", { patterns: [anotherPage] }],
    },
  },
  {
    files: ["**/*.ts"],
    ignores: ["mobile_client/shared_web/src/modes.ts"],
    rules: { "no-restricted-syntax": ["error", ...conditionalsOnMode] },
  },
);
