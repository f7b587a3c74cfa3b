import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const asMarkup = "Names and chat must stay text: build nodes instead.";

export default typescript.config(
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["clients/web/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommended, reactHooks.configs["recommended-latest"]],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: asMarkup })),
      ],
      "no-restricted-syntax": ["error", { selector: "JSXIdentifier[name=dangerouslySetInnerHTML]", message: asMarkup }],
    },
  },
  { files: ["**/*.mjs", "*.js", "tests/bench/peers/**/*.js"], languageOptions: { globals: globals.node } },
  // The tests hand some of their functions to the page.
  { files: ["tests/web/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
