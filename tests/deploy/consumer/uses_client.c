#include <stdbool.h>
#include <stdio.h>

bool asks_for_a_socket(void);

int main(void) {
    puts(asks_for_a_socket() ? "asks for a socket" : "does nothing");
}
