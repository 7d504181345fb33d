/* The parts of C's and C++'s runtime that the page stands in for, since they would add several kilobytes to the first
 * load. Only the WebAssembly build has this file. shared_web/src/core/module.ts has the other side. */
#include <stdio.h>
#include <stdlib.h>

float match3_host_sin(float angle);
float match3_host_cos(float angle);
float match3_host_atan2(float y, float x);
_Noreturn void match3_host_throw(void);

float sinf(float angle) {
    return match3_host_sin(angle);
}

float cosf(float angle) {
    return match3_host_cos(angle);
}

float atan2f(float y, float x) {
    return match3_host_atan2(y, x);
}

/* The usual two would bring in all of stdio. The page's fprintf needs no stream. */
FILE* const stderr = NULL;

_Noreturn void abort_message(const char* format, ...) {
    __builtin_trap();
}

/* Only the decoder catches, and it does not ask what was thrown. */
void* __wrap___cxa_allocate_exception(size_t size) {
    return malloc(size);
}

_Noreturn void __wrap___cxa_throw(void* exception, void* type, void* destructor) {
    free(exception);
    match3_host_throw();
}
