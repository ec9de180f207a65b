/* Uses every name that the manual of commit 61fb565 gives for the C library. */

#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "qirkat.h"

/* These stop compiling if a signature changes. */
static qirkat *(*const open_engine)(void) = qirkat_open;
static int (*const send_lines)(qirkat *, const char *) = qirkat_send;
static int (*const receive_line)(qirkat *, char *, size_t, int) = qirkat_receive;
static void (*const close_engine)(qirkat *) = qirkat_close;

static char line[1 << 16];

/* Sends lines, and gives the first reply that begins so. */
static const char *reply(qirkat *engine, const char *lines, const char *start) {
    assert(send_lines(engine, lines) == 0);
    do {
        int length = receive_line(engine, line, sizeof line, -1);
        assert(length > 0 && (size_t)length == strlen(line));
    } while (strncmp(line, start, strlen(start)) != 0);
    return line;
}

int main(void) {
    assert(QIRKAT_NULL == -1 && QIRKAT_TOO_SMALL == -2 && QIRKAT_ENDED == -3);
    qirkat *engine = open_engine(), *other = open_engine();
    assert(engine != NULL && other != NULL);
    assert(send_lines(NULL, "uci") == QIRKAT_NULL && send_lines(engine, NULL) == QIRKAT_NULL);
    assert(receive_line(engine, NULL, 0, 0) == QIRKAT_NULL);
    assert(receive_line(engine, line, sizeof line, 0) == 0 && receive_line(engine, line, sizeof line, 5) == 0);

    assert(send_lines(engine, "isready") == 0);
    assert(receive_line(engine, line, 7, -1) == QIRKAT_TOO_SMALL);
    assert(receive_line(engine, line, 8, -1) == 7 && strcmp(line, "readyok") == 0);

    reply(engine, "uci", "uciok");
    reply(other, "ugi", "ugiok");
    reply(engine, "setoption name Colour value red", "info string error");
    assert(strcmp(reply(engine, "position fen 5/3b1/5/1b3/w4 w\nquery moves", "response"), "response a1c3e5") == 0);
    reply(engine, "query state", "response {");
    assert(strcmp(reply(engine, "go depth 3", "bestmove"), "bestmove a1c3e5") == 0);

    reply(other, "setoption name Game value surakarta\ngo infinite", "info depth 3");
    reply(other, "stop", "bestmove");
    reply(other, "go infinite", "info depth 1");
    close_engine(other);

    assert(send_lines(engine, "quit") == 0);
    assert(receive_line(engine, line, sizeof line, -1) == QIRKAT_ENDED);
    close_engine(engine);
    return 0;
}
