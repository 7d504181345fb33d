/* The parts of C's and C++'s runtime that the page stands in for, since they would add several kilobytes to the first
 * load. Only the WebAssembly build has this file. sdk/typescript/src/core/module.ts has the other side. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

float match3_host_sin(float angle);
float match3_host_cos(float angle);
float match3_host_atan2(float y, float x);
_Noreturn void match3_host_throw(void);
void match3_host_try(void (*work)(void*), void* argument);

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

/* A throw runs no destructor here. So what `new` gives is kept in a ring, and a throw frees all that was allocated
 * since the decoder began. Older blocks stay in rings that nothing walks. */
typedef struct Block {
    struct Block* before;
    struct Block* after;
} Block;

static Block recent = {&recent, &recent};

static void take_from_ring(Block* block) {
    block->before->after = block->after;
    block->after->before = block->before;
}

void* operator_new(size_t size) __asm__("_Znwm");
void operator_delete(void* memory) __asm__("_ZdlPv");

void* operator_new(size_t size) {
    Block* block = size <= SIZE_MAX - sizeof(Block) ? malloc(sizeof(Block) + size) : NULL;
    if (block == NULL) __builtin_trap();
    *block = (Block){&recent, recent.after};
    recent.after->before = block;
    recent.after = block;
    return block + 1;
}

void operator_delete(void* memory) {
    if (memory == NULL) return;
    Block* block = (Block*)memory - 1;
    take_from_ring(block);
    free(block);
}

void match3_try(void (*work)(void*), void* argument) {
    take_from_ring(&recent);
    recent = (Block){&recent, &recent};
    match3_host_try(work, argument);
}

/* Only the decoder catches, and it does not ask what was thrown. */
void* __wrap___cxa_allocate_exception(size_t size) {
    return malloc(size);
}

_Noreturn void __wrap___cxa_throw(void* exception, void* type, void* destructor) {
    free(exception);
    while (recent.after != &recent) operator_delete(recent.after + 1);
    match3_host_throw();
}
