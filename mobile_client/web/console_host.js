// Emscripten's library for the core's one use of fprintf, in check.hpp. The browser's console knows the same format, so
// the module needs none of C's stdio.
/* global mergeInto, LibraryManager, HEAPU32, UTF8ToString */
mergeInto(LibraryManager.library, {
  match3_print: function (stream, format, values) {
    const [file, line, condition] = HEAPU32.subarray(values / 4);
    console.error(UTF8ToString(format), UTF8ToString(file), line, UTF8ToString(condition));
  },
});
