import js from "@eslint/js";
import globals from "globals";

const asMarkup = "Names and chat must stay text: build nodes instead.";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["clients/web/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: asMarkup })),
      ],
    },
  },
  { files: ["**/*.mjs", "*.js"], languageOptions: { globals: globals.node } },
  // The tests hand some of their functions to the page.
  { files: ["tests/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
