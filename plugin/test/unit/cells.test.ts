import { expect, test } from "vitest";
import { literal } from "../../src/notices";
import { fold, tabSeparated } from "../../webview/cells";

test.each(["Đà Nẵng", "Đà Nẵng".normalize("NFD"), "ĐÀ NẴNG"])("%s is found unaccented", (text) => {
  expect(fold(text)).toBe("da nang");
});

test("copied cells keep their tabs, line breaks and quotes", () => {
  const rows = [
    ["a\tb", "c\nd", 'say "hi"'],
    [null, "9223372036854775807", "-1.50"],
  ];
  expect(tabSeparated(rows)).toBe('"a\tb"\t"c\nd"\t"say ""hi"""\n\t9223372036854775807\t-1.50');
});

test.each(["=1+1", "+A1", "-A1", "@SUM(A1)", " =1"])("copied %j is not a formula", (text) => {
  expect(tabSeparated([[text]])).toBe(`'${text}`);
});

test("a name in a notification is not a link", () => {
  expect(literal("[open](command:hoisql.run)")).not.toMatch(/\[.*\]\(/);
});
