#include "web_socket.h"

#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { final_bit = 0x80, mask_bit = 0x80, control_bit = 0x08, binary_opcode = 2, close_opcode = 8 };
enum { longest_short_frame = 125, two_byte_length = 126, eight_byte_length = 127 };
/* The library takes no larger message, and sends none as large as the second. */
enum { most_received = 1 << 20, most_sent = 4096 };

static bool read_all(int socket, uint8_t* bytes, size_t size) {
    return size == 0 || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

static bool write_all(int socket, const void* bytes, size_t size) {
    return send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool shake_hands(int socket, const char* host) {
    char text[1024];
    /* The key only guards against caches that replay an answer, and there are none on the way to a local server. */
    const int length = snprintf(text, sizeof text,
                                "GET /ws HTTP/1.1\r\nHost: %.255s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                "Sec-WebSocket-Key: bWF0Y2gzIGV4YW1wbGUhIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
                                host);
    if (!write_all(socket, text, (size_t)length)) return false;
    for (size_t size = 1; size < sizeof text && read_all(socket, (uint8_t*)text + size - 1, 1); ++size) {
        text[size] = '\0';
        if (strstr(text, "\r\n\r\n")) return strstr(text, "HTTP/1.1 101") == text;
    }
    return false;
}

int web_socket_open(const char* host, const char* port) {
    const struct addrinfo wanted = {.ai_socktype = SOCK_STREAM};
    const struct timeval patience = {.tv_sec = 5};
    struct addrinfo* found = NULL;
    if (getaddrinfo(host, port, &wanted, &found) != 0) return -1;
    int opened = -1;
    for (const struct addrinfo* each = found; each && opened < 0; each = each->ai_next) {
        opened = socket(each->ai_family, SOCK_STREAM, 0);
        if (opened < 0) continue;
        setsockopt(opened, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        setsockopt(opened, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        if (connect(opened, each->ai_addr, each->ai_addrlen) != 0 || !shake_hands(opened, host)) {
            close(opened);
            opened = -1;
        }
    }
    freeaddrinfo(found);
    return opened;
}

bool web_socket_send(int socket, const uint8_t* message, size_t size) {
    uint8_t frame[8 + most_sent] = {final_bit | binary_opcode, (uint8_t)(mask_bit | size)};
    uint8_t* mask = frame + 2;
    if (size > longest_short_frame) {
        frame[1] = mask_bit | two_byte_length;
        *mask++ = (uint8_t)(size >> 8);
        *mask++ = (uint8_t)size;
    }
    if (size > most_sent || getentropy(mask, 4) != 0) return false;
    for (size_t i = 0; i < size; ++i) mask[4 + i] = message[i] ^ mask[i % 4];
    return write_all(socket, frame, (size_t)(mask + 4 - frame) + size);
}

const uint8_t* web_socket_receive(int socket, size_t* size) {
    static uint8_t message[most_received];
    uint8_t head[10];
    *size = 0;
    for (size_t filled = 0; read_all(socket, head, 2);) {
        const int extra = head[1] == eight_byte_length ? 8 : head[1] == two_byte_length ? 2 : 0;
        uint64_t length = extra ? 0 : head[1];
        if (!read_all(socket, head + 2, (size_t)extra)) break;
        for (int i = 0; i < extra; ++i) length = length << 8 | head[2 + i];
        if (length > most_received - filled || !read_all(socket, message + filled, length)) break;

        if ((head[0] & 0x0f) == close_opcode) {
            if (length >= 2) *size = (size_t)message[filled] << 8 | message[filled + 1];
            break;
        }
        if (head[0] & control_bit) continue;
        filled += length;
        if (head[0] & final_bit) {
            *size = filled;
            return message;
        }
    }
    return NULL;
}
