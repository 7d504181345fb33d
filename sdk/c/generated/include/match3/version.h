/* Written by sdk/generate from the schema and the table of routes. */
/* clang-format off */
#ifndef MATCH3_VERSION_H
#define MATCH3_VERSION_H

/* The release of these headers, 0.2, as major * 10000 + minor * 100. */
#define MATCH3_SDK_VERSION 200U

#endif
