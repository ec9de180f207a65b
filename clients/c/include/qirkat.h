/* Qirkat, an engine for alquerque and Surakarta, inside your own process. It speaks UCI or UGI, a line at a time.
 * Text is UTF-8. Any thread may send and any may receive, also at the same time. */

#ifndef QIRKAT_H
#define QIRKAT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct qirkat qirkat;

enum {
    QIRKAT_NULL = -1,      /* An argument was NULL. */
    QIRKAT_TOO_SMALL = -2, /* The line does not fit. It is kept for a call with a larger buffer. */
    QIRKAT_ENDED = -3      /* The engine has quit. There is nothing left to do but close it. */
};

/* Starts an engine on a thread of its own. Returns NULL if there is no memory or no thread for it. */
qirkat *qirkat_open(void);

/* Gives the engine a line, or several with newlines between them, and does not wait. Returns 0, or an error. */
int qirkat_send(qirkat *engine, const char *line);

/* Takes the engine's next line, without a newline and with a zero after it. Returns its length, 0 if none came within
 * the timeout, or an error. A timeout of 0 does not wait, and a negative one waits without limit. */
int qirkat_receive(qirkat *engine, char *line, size_t size, int timeout_ms);

/* Stops any search and frees the engine, which no other thread may be using. NULL is ignored. */
void qirkat_close(qirkat *engine);

#ifdef __cplusplus
}
#endif

#endif
