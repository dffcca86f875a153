// Prints what Intl.PluralRules selects, as the reference for unit/plural_test.c. The first line
// lists the numbers. Each other line is "LOCALE TYPE CATEGORY_MASK FORMS", with a digit in FORMS
// for each number.
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

const integers = [...Array(126).keys(), 200, 800, 811, 1000, 1001, 21000, 100000, 1e6, 2e6 + 1];
const fractions = ["0", "1", "2", "5", "00", "01", "10", "11", "12", "21", "100"];
const numbers = [
  ...integers.map(String),
  ...[0, 1, 2, 11, 21, 1e6].flatMap((n) => fractions.map((fraction) => `${n}.${fraction}`)),
  "-1",
  "-22",
];
console.log(numbers.join(" "));

const appendLetter = (prefixes) => prefixes.flatMap((prefix) => LETTERS.map((c) => prefix + c));
const languages = [...appendLetter(LETTERS), ...appendLetter(appendLetter(LETTERS))];
const regional = ["pt-PT", "pt-BR", "sr-Latn", "zh-Hant-TW", "es-419", "en-GB"];
for (const locale of Intl.PluralRules.supportedLocalesOf([...languages, ...regional])) {
  for (const [typeIndex, type] of ["cardinal", "ordinal"].entries()) {
    const rules = [0, 1, 2, 3].map(
      (minimumFractionDigits) => new Intl.PluralRules(locale, { type, minimumFractionDigits }),
    );
    const { pluralCategories } = rules[0].resolvedOptions();
    const mask = pluralCategories.reduce((sum, name) => sum + 2 ** CATEGORIES.indexOf(name), 0);
    const forms = numbers.map((number) =>
      CATEGORIES.indexOf(rules[number.split(".")[1]?.length ?? 0].select(Number(number))),
    );
    console.log(locale, typeIndex, mask, forms.join(""));
  }
}
