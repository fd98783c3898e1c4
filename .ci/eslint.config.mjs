import js from "@eslint/js";
import globals from "globals";

// scorekeeper/web/common/assets.py and the minifier read only these forms.
const JOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportDeclaration[specifiers.length=0]",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportNamedDeclaration[declaration=null]",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
  "TemplateLiteral TemplateLiteral",
];

export default [
  js.configs.recommended,
  {
    // Newer syntax would shut out iOS 15.4.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", ...JOINABLE],
      // A way of play's default method ignores the arguments that its overrides need.
      "no-unused-vars": ["error", { args: "none" }],
      "no-var": "error",
      "prefer-const": "error",
      semi: "error",
    },
  },
];
