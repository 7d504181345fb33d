// A pseudo-language, made from English: every letter is another, and every text about 40% longer.

const letters = [..."áƀçðéƒğĥíĵķłɱñöþʠřšţüṽŵẋýž"];

/** Placeholders stay. The brackets show where a message starts and ends. */
export function stretched(text) {
  const change = (letter) => {
    const other = letters[parseInt(letter, 36) - 10].repeat(/[aeiou]/i.test(letter) ? 2 : 1);
    return letter < "a" ? other.toUpperCase() : other;
  };
  return `[${text.replace(/{{\w+}}|[a-z]/gi, (found) => (found.length > 1 ? found : change(found)))}]`;
}

export function pseudoMessages(english) {
  return Object.fromEntries(Object.entries(english).map(([key, text]) => [key, stretched(text)]));
}
