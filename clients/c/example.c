/* Asks for a move in Surakarta. */

#include <stdio.h>
#include <string.h>

#include "qirkat.h"

int main(void) {
    qirkat *engine = qirkat_open();
    if (engine == NULL) return 1;
    qirkat_send(engine, "setoption name Game value surakarta");
    qirkat_send(engine, "position startpos moves b2b3");
    qirkat_send(engine, "go depth 6");

    char line[4096];
    int length;
    do {
        length = qirkat_receive(engine, line, sizeof line, -1);
    } while (length > 0 && strncmp(line, "bestmove", 8) != 0);
    if (length > 0) puts(line);
    qirkat_close(engine);
    return length < 0;
}
