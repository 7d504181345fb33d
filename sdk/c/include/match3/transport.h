/* How a session reaches the network. Fill this in with your engine's WebSocket and HTTP client, or take the ready one
 * from match3/network.h. The session does all timing out and repeating. */
#ifndef MATCH3_TRANSPORT_H
#define MATCH3_TRANSPORT_H

#include "match3/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most that a session takes. A transport can stop reading there. */
enum { MATCH3_MAX_FRAME_BYTES = 1048576, MATCH3_MAX_ANSWER_BYTES = 16777216 };

typedef struct match3_http_request {
    const char* method;
    const char* url;
    const char* authorization; /* The value of that header, or NULL. */
    const char* body;          /* To be sent as application/json, or NULL. */
} match3_http_request;

/* The session calls these on its own thread, and none but `work` may block. Their arguments are valid only during the
 * call. Each socket and each request has an id of its own. */
typedef struct match3_transport {
    void* context;
    /* Opens a WebSocket, with no subprotocol. Report match3_report_opened, any frames, and then match3_report_closed.
     */
    void (*open_socket)(void* context, match3_session* session, uint32_t id, const char* url);
    /* Sends one binary message on a socket that has opened. */
    void (*send_frame)(void* context, uint32_t id, const uint8_t* data, size_t size);
    /* Report match3_report_answer. Follow no redirect. */
    void (*send_request)(void* context, match3_session* session, uint32_t id, const match3_http_request* request);
    /* Drops a socket or a request, which may have ended already. Later reports about it are ignored. */
    void (*cancel)(void* context, uint32_t id);
    /* Optional, for a transport that has no loop or thread of its own: does what is due, and waits for up to `wait_ms`
     * if nothing is. */
    void (*work)(void* context, uint32_t wait_ms);
    /* Optional: the session is being freed. Nothing may be reported once this has returned. */
    void (*release)(void* context);
} match3_transport;

/* These four copy their arguments into a queue. So they may be called on any thread, and from inside the calls above.
 */
void match3_report_opened(match3_session* session, uint32_t id);
void match3_report_frame(match3_session* session, uint32_t id, const void* data, size_t size);
/* Also for a socket that did not open. `code` is the close code, or 0. `problem` says what went wrong, or is NULL. */
void match3_report_closed(match3_session* session, uint32_t id, uint32_t code, const char* problem);
/* If no whole answer came, `status` is 0, and `body` may say why. */
void match3_report_answer(match3_session* session, uint32_t id, uint32_t status, const void* body, size_t size);

#ifdef __cplusplus
}
#endif

#endif
