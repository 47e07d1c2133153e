import { expect, test } from "vitest";
import { compareNumbers } from "../../webview/numbers";

const ASCENDING = [
  "-inf",
  "-1e400",
  "-9223372036854775808",
  "-9223372036854775807",
  "-10",
  "-0.10000000000000000002",
  "-0.10000000000000000001",
  "0",
  "1E-400",
  "0.09999999999999999999999",
  "0.1",
  "0.10000000000000000001",
  "9",
  "10",
  "9007199254740992",
  "9007199254740993",
  "9999999999999999999",
  "1e+19",
  "10000000000000000001",
  "1e400",
  "Infinity",
  "NaN",
];

test("every pair is ordered exactly", () => {
  for (const [i, a] of ASCENDING.entries()) {
    for (const [j, b] of ASCENDING.entries()) {
      expect(compareNumbers(a, b), `${a} against ${b}`).toBe(Math.sign(i - j));
    }
  }
});

test.each([
  ["1.50", "1.5"],
  ["-0.0", "0"],
  ["1200", "1.2e3"],
  ["007", "+7"],
  ["inf", "Infinity"],
])("%s equals %s", (a, b) => {
  expect(compareNumbers(a, b)).toBe(0);
});
