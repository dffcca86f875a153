// Shows a row for each key and a column for each locale. Only one page of rows is in the document,
// so a large table costs little more than a small one.

const PAGE_SIZE = 100;

const select = (selector) => document.querySelector(selector);
const formatCount = (count) => count.toLocaleString("en");
const isFailure = (string) => string.findings.length > 0;

// Searching ignores letter case and accents.
const foldText = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();

function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const { strings } = JSON.parse(select("#strings").textContent);
const rows = [...Map.groupBy(strings, (string) => string.key)].map(([key, translations]) => ({
  key,
  stringByLocale: new Map(translations.map((string) => [string.locale, string])),
}));
const checkboxByLocale = new Map();
let shownLocales = [];
let matchingRows = [];
let firstRowIndex = 0;

function createCell(string) {
  if (!string) return createElement("td");
  const { png, text, locale, findings, untranslated } = string;
  const cell = createElement("td", { className: isFailure(string) ? "failed" : "" });
  if (png) cell.append(createElement("img", { alt: "", src: `data:image/png;base64,${png}` }));
  cell.append(createElement("p", { className: "text", dir: "auto", lang: locale }, text));
  for (const { message } of findings)
    cell.append(createElement("p", { className: "finding" }, message));
  if (untranslated && !isFailure(string))
    cell.append(createElement("p", { className: "untranslated" }, "untranslated"));
  return cell;
}

function createRow({ key, stringByLocale }) {
  const header = createElement("th", { scope: "row" }, createElement("p", {}, key));
  const cells = shownLocales.map((locale) => createCell(stringByLocale.get(locale)));
  return createElement("tr", {}, header, ...cells);
}

function showPage(rowIndex) {
  firstRowIndex = rowIndex;
  const end = Math.min(rowIndex + PAGE_SIZE, matchingRows.length);
  const headers = ["Key", ...shownLocales].map((name) =>
    createElement("th", { scope: "col" }, name),
  );
  select("thead").replaceChildren(createElement("tr", {}, ...headers));
  select("tbody").replaceChildren(...matchingRows.slice(rowIndex, end).map(createRow));
  select("main").scrollTop = 0;
  select("#range").textContent = end
    ? `Keys ${formatCount(rowIndex + 1)} to ${formatCount(end)} of ${formatCount(matchingRows.length)}`
    : "No key matches";
  select("#previous").disabled = rowIndex === 0;
  select("#next").disabled = end === matchingRows.length;
}

function applyFilters() {
  const query = foldText(select("#search").value);
  const onlyFailures = select("#failures").checked;
  const matchesQuery = (string) => {
    const { key, text, findings } = string;
    string.searchText ??= foldText(
      [key, text, ...findings.map(({ message }) => message)].join("\n"),
    );
    return string.searchText.includes(query);
  };
  shownLocales = [...checkboxByLocale].filter(([, box]) => box.checked).map(([locale]) => locale);
  matchingRows = rows.filter(({ stringByLocale }) => {
    const shown = shownLocales.flatMap((locale) => stringByLocale.get(locale) ?? []);
    return (!onlyFailures || shown.some(isFailure)) && (!query || shown.some(matchesQuery));
  });
  showPage(0);
}

for (const [locale, localeStrings] of Map.groupBy(strings, (string) => string.locale)) {
  const checkbox = createElement("input", { type: "checkbox", checked: true, value: locale });
  const label = createElement("label", {}, checkbox, ` ${locale} `);
  const failureCount = localeStrings.filter(isFailure).length;
  if (failureCount)
    label.append(
      createElement(
        "span",
        { className: "failure-count" },
        `(${formatCount(failureCount)} failed)`,
      ),
    );
  checkboxByLocale.set(locale, checkbox);
  select("#locales").append(label);
}
select("#summary").textContent =
  `${formatCount(strings.filter(isFailure).length)} of ${formatCount(strings.length)} strings failed`;
select("#previous").addEventListener("click", () => showPage(firstRowIndex - PAGE_SIZE));
select("#next").addEventListener("click", () => showPage(firstRowIndex + PAGE_SIZE));
document.addEventListener("input", applyFilters);
applyFilters();
