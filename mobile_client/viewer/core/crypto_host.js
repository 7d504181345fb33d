// An Emscripten library. It hands the calls of crypto_host.cpp to the functions that the module was made with.
/* global mergeInto, LibraryManager, Module, HEAPU8 */

mergeInto(LibraryManager.library, {
  match3_host_sha256: function (message, size, hash) {
    HEAPU8.set(Module["sha256"](HEAPU8.subarray(message, message + size)), hash);
  },
  match3_host_is_signed_by: function (key, message, size, signature) {
    return Module["isSignedBy"](
      HEAPU8.subarray(key, key + 32),
      HEAPU8.subarray(message, message + size),
      HEAPU8.subarray(signature, signature + 64),
    );
  },
});
