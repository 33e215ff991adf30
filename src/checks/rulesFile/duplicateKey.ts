import type { Check } from "../check";

export const duplicateKey: Check = {
  code: "duplicate-key",
  severity: "error",
  reason:
    "Python keeps only the last of two equal keys and says nothing, so the first rule is never applied. " +
    "Of that rule, only the syntax is checked.",
  example: {
    file: "orders.expectations.yaml",
    bad: "expectations:\n  valid_age: age >= 0\n  valid_age: age < 130\n",
    good: "expectations:\n  min_age: age >= 0\n  max_age: age < 130\n",
  },
};
