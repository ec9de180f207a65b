/* It prints nothing unless a check fails, so that CI can see that the library prints nothing either. */

#define _POSIX_C_SOURCE 200809L
#undef NDEBUG

#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "qirkat.h"

enum { PATIENCE_MS = 120000, LONG_ENOUGH = 4096, SIGNALS = 32 };

static void tell(qirkat *engine, const char *line) {
    const int sent = qirkat_send(engine, line);
    assert(sent == 0);
}

/* Reads up to the first line that begins with `start`. */
static void await(qirkat *engine, const char *start) {
    char line[LONG_ENOUGH];
    do {
        const int length = qirkat_receive(engine, line, sizeof line, PATIENCE_MS);
        assert(length > 0 && (size_t)length == strlen(line));
    } while (strncmp(line, start, strlen(start)) != 0);
}

static void expect(qirkat *engine, char *line, size_t size, int timeout_ms, int expected) {
    const int received = qirkat_receive(engine, line, size, timeout_ms);
    assert(received == expected);
}

static void engines_keep_their_own_games_and_search_at_once(void) {
    qirkat *first = qirkat_open(), *second = qirkat_open();
    tell(first, "setoption name Game value surakarta\nsetoption name Threads value 2\ngo infinite\n");
    await(first, "info depth 2");
    tell(second, "position fen 5/3b1/5/1b3/w4 w\r\ngo depth 3");
    await(second, "bestmove a1c3e5");
    tell(first, "isready");
    await(first, "readyok");
    tell(first, "query fen");
    await(first, "response bbbbbb/");
    tell(first, "stop");
    await(first, "bestmove");
    qirkat_close(first);
    qirkat_close(second);
}

static void a_small_buffer_loses_no_line(void) {
    qirkat *engine = qirkat_open();
    char *line = malloc(sizeof "readyok");
    expect(engine, line, sizeof "readyok", 0, 0);
    expect(engine, line, sizeof "readyok", 5, 0);
    tell(engine, "isready\nquery p1turn");
    for (size_t size = 0; size < sizeof "readyok"; size++) expect(engine, line, size, -1, QIRKAT_TOO_SMALL);
    expect(engine, line, sizeof "readyok", -1, 7);
    assert(strcmp(line, "readyok") == 0);
    await(engine, "response true");
    free(line);
    qirkat_close(engine);
}

static void bad_input_is_refused(void) {
    qirkat *engine = qirkat_open();
    char line[LONG_ENOUGH];
    const int refusals[] = {qirkat_send(NULL, "uci"), qirkat_send(engine, NULL)};
    assert(refusals[0] == QIRKAT_NULL && refusals[1] == QIRKAT_NULL);
    expect(NULL, line, sizeof line, 0, QIRKAT_NULL);
    expect(engine, NULL, sizeof line, 0, QIRKAT_NULL);
    tell(engine, "");
    tell(engine, "position fen \xff\xfe");
    await(engine, "info string error: bad FEN");
    qirkat_close(engine);
    qirkat_close(NULL);
}

static void the_last_lines_outlast_quit(void) {
    qirkat *engine = qirkat_open();
    char line[LONG_ENOUGH];
    tell(engine, "go infinite\nquit");
    await(engine, "bestmove");
    expect(engine, line, sizeof line, -1, QIRKAT_ENDED);
    const int sent = qirkat_send(engine, "uci");
    assert(sent == QIRKAT_ENDED);
    qirkat_close(engine);
}

static void *read_move(void *engine) {
    await(engine, "bestmove");
    return NULL;
}

static void one_thread_sends_while_another_waits_and_closing_stops_a_search(void) {
    qirkat *engine = qirkat_open();
    pthread_t reader;
    pthread_create(&reader, NULL, read_move, engine);
    /* The book would answer at once, and leave nothing to stop. */
    tell(engine, "setoption name BuiltInKnowledge value false");
    tell(engine, "setoption name Game value surakarta\ngo depth 100");
    tell(engine, "stop");
    pthread_join(reader, NULL);
    tell(engine, "go depth 100\ngo perft 20");
    await(engine, "info depth");
    qirkat_close(engine);
}

static void read_handlers(void (*handlers[SIGNALS])(int)) {
    for (int number = 0; number < SIGNALS; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        handlers[number] = action.sa_handler;
    }
}

int main(void) {
    void (*before[SIGNALS])(int), (*after[SIGNALS])(int);
    read_handlers(before);
    engines_keep_their_own_games_and_search_at_once();
    a_small_buffer_loses_no_line();
    bad_input_is_refused();
    the_last_lines_outlast_quit();
    one_thread_sends_while_another_waits_and_closing_stops_a_search();
    read_handlers(after);
    assert(memcmp(before, after, sizeof before) == 0);
    return 0;
}
