/** Orders numbers by their exact text: a double cannot tell two 19-digit ids apart. */

const DECIMAL = /^([+-]?)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

export function compareNumbers(a: string, b: string): number {
  const [x, y] = [approximate(a), approximate(b)];
  // NaN sorts last, as in PostgreSQL.
  if (Number.isNaN(x) || Number.isNaN(y)) return Number(Number.isNaN(x)) - Number(Number.isNaN(y));
  if (x !== y) return x < y ? -1 : 1;
  return a === b ? 0 : compareExactly(a, b);
}

/** The nearest double, which is enough for drawing. NaN if the text is no number. */
export function approximate(text: string): number {
  return Number(text.endsWith("inf") ? text.replace("inf", "Infinity") : text);
}

function compareExactly(a: string, b: string): number {
  const [x, y] = [parse(a), parse(b)];
  if (x.sign !== y.sign || x.sign === 0) return Math.sign(x.sign - y.sign);
  if (x.magnitude !== y.magnitude) return x.sign * Math.sign(x.magnitude - y.magnitude);
  if (x.digits === y.digits) return 0;
  return x.digits < y.digits ? -x.sign : x.sign;
}

/** The value is sign × 0.digits × 10^magnitude, with no zero at either end of the digits. */
function parse(text: string): { sign: number; digits: string; magnitude: number } {
  const match = DECIMAL.exec(text);
  if (!match) return { sign: Math.sign(approximate(text)), digits: "", magnitude: Infinity };
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const significant = (whole + fraction).replace(/^0+/, "");
  return {
    sign: significant ? (sign === "-" ? -1 : 1) : 0,
    digits: significant.replace(/0+$/, ""),
    magnitude: significant.length - fraction.length + Number(exponent),
  };
}
