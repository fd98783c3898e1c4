import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Newer syntax would shut out old phones: 2020 is what iOS 13.4 and Chrome 80 read.
    languageOptions: { ecmaVersion: 2020, globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", semi: "error" },
  },
];
