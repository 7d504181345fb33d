/* Just enough of a WebSocket client to talk to match3-server without TLS. An app uses its platform's instead. */
#ifndef WEB_SOCKET_H
#define WEB_SOCKET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns a descriptor that is connected to /ws, or -1. */
int web_socket_open(const char* host, const char* port);

bool web_socket_send(int socket, const uint8_t* message, size_t size);

/* Waits for one message, which stays valid until the next call. Returns NULL once the socket has closed, and then
 * `size` holds the close code, or 0 if there was none. */
const uint8_t* web_socket_receive(int socket, size_t* size);

#endif
