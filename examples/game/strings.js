// Fills in the strings of a shaped atlas, and selects their variants. See docs/shaped.md.

const MAX_VALUE_DEPTH = 4;
const BRACES = /\{+ *(?<name>[^{}:,!#]+?) *(?:#(?<offset>\d+)|[:,!][^{}]*)?\}+/;
const PRINTF = /%(?:(?<position>\d+)\$|\((?<label>[^)]+)\))?[-+#.,' I\d]*[hlLqjzt]*[a-zA-Z@]/;
const PLACEHOLDER = new RegExp(`${BRACES.source}|${PRINTF.source}`, "g");

// The binary operators of a plural rule, with their precedence.
const OPERATORS = {
  "||": [1, (a, b) => a !== 0 || b !== 0],
  "&&": [2, (a, b) => a !== 0 && b !== 0],
  "==": [3, (a, b) => a === b],
  "!=": [3, (a, b) => a !== b],
  "<": [4, (a, b) => a < b],
  "<=": [4, (a, b) => a <= b],
  ">": [4, (a, b) => a > b],
  ">=": [4, (a, b) => a >= b],
  "+": [5, (a, b) => a + b],
  "-": [5, (a, b) => a - b],
  "*": [6, (a, b) => a * b],
  "/": [6, (a, b) => b && Math.floor(a / b)],
  "%": [6, (a, b) => b && a % b],
};
const UNARY_PRECEDENCE = 7;

// Keeps the last 14 digits of a larger number, and keeps it large, so that a double is exact.
function parseDigits(digits) {
  return Number(digits) < 1e14 ? Number(digits) : 1e14 + Number(digits.slice(-14));
}

// Returns the text of a plain decimal number less `offset`, or undefined for any other text.
function subtractOffset(text, offset = 0) {
  const [, sign, integer, fraction = ""] = /^(-?)(\d+)(\.\d+)?$/.exec(text) ?? [];
  if (integer === undefined) return undefined;
  return offset ? `${(sign ? -1 : 1) * parseDigits(integer) - offset}${fraction}` : text;
}

// selectForm("n==1&&v==0?1:5", "1.0") evaluates a plural rule for a plain decimal number.
export function selectForm(rule, number) {
  const [integer, fraction = ""] = String(number).replace("-", "").split(".");
  const operands = {
    n: parseDigits(integer),
    v: fraction.length,
    f: parseDigits(fraction),
    t: parseDigits(fraction.replace(/0+$/, "")),
  };
  const tokens = rule.match(/\d+|[<>=!]=|&&|\|\||\S/g).reverse();

  function readOperand() {
    const token = tokens.pop();
    if (token === "!") return Number(!readExpression(UNARY_PRECEDENCE));
    if (token !== "(") return operands[token] ?? parseDigits(token);
    const value = readExpression(0);
    tokens.pop();
    return value;
  }

  function readExpression(minPrecedence) {
    let value = readOperand();
    while (OPERATORS[tokens.at(-1)]?.[0] >= minPrecedence) {
      const [precedence, apply] = OPERATORS[tokens.pop()];
      value = Number(apply(value, readExpression(precedence + 1)));
    }
    if (minPrecedence > 0 || tokens.at(-1) !== "?") return value;
    tokens.pop();
    const ifTrue = readExpression(0);
    tokens.pop();
    const ifFalse = readExpression(0);
    return value ? ifTrue : ifFalse;
  }

  return readExpression(0);
}

function getSelectorText(value) {
  const text = typeof value === "object" ? (value.number ?? value.text) : value;
  return text === undefined ? undefined : String(text);
}

function matchesKey({ argument, plural_rule: rule, offset }, key, values) {
  const text = getSelectorText(values[argument]);
  if (key === null || !rule) return key === null || key === text;
  const number = subtractOffset(text, offset);
  if (number === undefined) return false;
  return typeof key === "number" ? key === selectForm(rule, number) : Number(key) === Number(text);
}

function selectVariant(messages, key, values) {
  const { selectors, variants } = messages.strings[key];
  const variant = variants?.find(({ keys }) =>
    selectors.every((selector, index) => matchesKey(selector, keys[index], values)),
  );
  if (!variant || variant.string === key) return messages.strings[key];
  return selectVariant(messages, variant.string, values);
}

function formatValue(value, offset, messages, depth) {
  const number = offset && subtractOffset(getSelectorText(value), Number(offset));
  const text = number ?? (typeof value === "object" ? value.text : value);
  if (text !== undefined) return String(text).split("\n")[0];
  if (!value?.key || depth === MAX_VALUE_DEPTH) return "";
  const lines = layOut(messages, value.key, value.values, depth + 1).map((line) => line.text);
  return (messages.right_to_left ? lines.reverse() : lines).join(" ");
}

// fill(text, { 1: 3, 2: "Ada", hero: "Bo" }) gives values for %d, %2$s and {hero}.
export function fill(text, values, messages, depth = 0) {
  let count = 0;
  return text.replace(PLACEHOLDER, (...match) => {
    const { name, offset, position, label } = match.at(-1);
    return formatValue(values[name ?? position ?? label ?? ++count], offset, messages, depth);
  });
}

// Returns the lines of a string of ui.messages.LOCALE.json, as { text, anchor, alignFactor }.
// A value is a number, a text, { text, number }, or { key, values } for another string.
export function layOut(messages, key, values = {}, depth = 0) {
  const { text, lines } = selectVariant(messages, key, values);
  const texts = fill(text, values, messages, depth).split("\n");
  return lines.map(({ anchor, align_factor: alignFactor }, index) => ({
    text: texts[index],
    anchor,
    alignFactor,
  }));
}
