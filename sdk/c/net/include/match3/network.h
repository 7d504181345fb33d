/* A ready transport, with TLS, for a host that has no WebSocket or HTTP client of its own. It is a library apart,
 * match3_network, on libcurl and wslay, or on Windows on WinHTTP. */
#ifndef MATCH3_NETWORK_H
#define MATCH3_NETWORK_H

#include "match3/transport.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For one session, which releases it. Certificates are checked against the system's authorities, or against those in
 * the PEM file `ca_file` unless that is NULL. Gives NULL if it cannot start, and on Windows for any `ca_file`. */
const match3_transport* match3_network_new(const char* ca_file);

#ifdef __cplusplus
}
#endif

#endif
