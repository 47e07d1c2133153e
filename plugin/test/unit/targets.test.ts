import path from "node:path";
import { expect, test } from "vitest";
import { fromFile, fromSqlTools, fromUrl, isUrl } from "../../src/commands/targets";

test("a Windows path is not a URL", () => {
  expect(["C://data/a.db", "C:\\a.db", "mysql+pymysql://h/d"].map(isUrl)).toEqual([
    false,
    false,
    true,
  ]);
});

test("a file suggests a name that fits after @db", () => {
  expect(fromFile("/data/bán hàng (2024).sqlite".normalize("NFD")).name).toBe("bán-hàng-2024");
});

test.each([
  ["p%40ss", "p@ss"],
  ["p@s/s\\'", "p@s/s\\'"],
  ["100%", "100%"],
])("the password %s is taken out of a URL", (written, password) => {
  expect(fromUrl(`postgresql://an:${written}@db:5432/shop?sslmode=require`)).toEqual({
    name: "shop",
    location: "postgresql://an@db:5432/shop?sslmode=require",
    password,
  });
});

test.each(["postgresql://an@db:5432/shop", "postgresql://db:5432/shop?user=an@corp"])(
  "%s has no password",
  (url) => {
    expect(fromUrl(url)).toEqual({ name: "shop", location: url });
  },
);

test("SQLTools connections become targets", () => {
  const targets = [
    {
      name: "Sales DB",
      driver: "PostgreSQL",
      server: "db",
      database: "sales",
      username: "a@b",
      password: "x",
    },
    { name: "m", driver: "MariaDB", connectString: "mysql://root:y@db:3307/m" },
    { name: "local", driver: "SQLite", database: "${workspaceFolder:shop}/data/a.db" },
    { name: "other", driver: "MSSQL", server: "db" },
  ].map((entry) => fromSqlTools(entry, "/shop"));
  expect(targets).toEqual([
    { name: "Sales-DB", location: "postgresql://a%40b@db:5432/sales", password: "x" },
    { name: "m", location: "mysql://root@db:3307/m", password: "y" },
    { name: "local", location: path.resolve("/shop/data/a.db") },
    undefined,
  ]);
});
