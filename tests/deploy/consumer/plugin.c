#include <match3/client.h>

bool asks_for_a_socket(void) {
    match3_client* client = match3_client_new("token", 0, 1);
    match3_client_connect(client, 0);
    const match3_event* event = match3_client_poll(client);
    const bool asks = event != NULL && event->kind == MATCH3_EVENT_OPEN_SOCKET;
    match3_client_free(client);
    return asks;
}
