// The pieces of a generated C file.

const lineWidth = 120;

export const notice =
  "/* Written by sdk/generate from the schema and the table of routes. */\n/* clang-format off */\n";

/** Wrapped, and with a line's end. Empty for no text. */
export function comment(text, indent = "") {
  const lines = [];
  for (const word of text
    .replace(/\*\/|\/\*/g, "*")
    .split(" ")
    .filter(Boolean)) {
    if (lines.length > 0 && indent.length + lines.at(-1).length + word.length + 7 <= lineWidth) {
      lines[lines.length - 1] += ` ${word}`;
    } else {
      lines.push(word);
    }
  }
  return lines.length === 0 ? "" : `${indent}/* ${lines.join(`\n${indent} * `)} */\n`;
}

export function header(guard, about, include, body) {
  return `${notice}${about}
#ifndef ${guard}
#define ${guard}

#include "${include}"

#ifdef __cplusplus
extern "C" {
#endif

${body}
#ifdef __cplusplus
}
#endif

#endif
`;
}
