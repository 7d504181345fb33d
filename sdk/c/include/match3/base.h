/* What every header of the session needs. A program includes match3/session.h. */
#ifndef MATCH3_BASE_H
#define MATCH3_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct match3_session match3_session;
typedef struct match3_session_event match3_session_event;

typedef struct match3_bytes {
    const uint8_t* data;
    size_t size;
} match3_bytes;

/* The MATCH3_SDK_VERSION of the library that was loaded. It serves programs that were built with that one or less. */
uint32_t match3_sdk_version(void);

/* The name of an enum's value, as match3_enum_name("ErrorCode", 5) gives "ERROR_CODE_BANNED". "" if it is unknown. */
const char* match3_enum_name(const char* type, uint32_t value);

/* Writes a message that the library handed out in protobuf's JSON mapping, for a script or a log. `type` is its name in
 * the schema, such as "LobbyEvent". As with snprintf, the result is the whole text's length, and at most `room` bytes
 * are written, the last of them a 0. It is 0 for an unknown type, or if a text in it is not UTF-8. */
size_t match3_to_json(const char* type, const void* message, char* text, size_t room);

#ifdef __cplusplus
}
#endif

#endif
