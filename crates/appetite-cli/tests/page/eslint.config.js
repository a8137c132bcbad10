import js from "@eslint/js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  js.configs.recommended,
  {
    // The browser's globals are known to `tsc`, which finds undefined names in the page.
    rules: { "no-undef": "off", eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["page/*.js"],
    rules: {
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Names must stay text." }))],
    },
  },
];
