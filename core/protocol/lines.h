/* Messages as lines of text, for ranks. All that reaches them on every cluster is their launcher's
 * standard input and output, which may be a terminal, may label lines, and carry other text too. */
#ifndef PROTOCOL_LINES_H
#define PROTOCOL_LINES_H

#include "protocol/messages.h"

#define RANK_ARGUMENT "--internal-rank"

/* What any rank may say at any time. One with a failure is the end of them all. */
struct notice {
    uint64_t rank;
    int phase;
    unsigned pulse;
    int signal; /* that is killing it, or 0 */
    struct failure failure;
};

/* They give up on a reader that is gone or stuck. Both are safe in a signal handler. */
void send_in_lines(int descriptor, const void *message, size_t bytes);
void send_notice(int descriptor, const struct notice *notice);

enum { LINE_BYTES = 2048 };

/* Starts zeroed but for the descriptor. Free `message.data`. */
struct line_reader {
    int descriptor;
    char text[2 * LINE_BYTES], line[2 * LINE_BYTES];
    size_t filled;
    bool ended, complete;
    struct notes message;
    struct notice notice;
};

/* One read. False at the end. */
bool read_lines(struct line_reader *reader);

/* Goes on to the next thing that has been read, which is then in `message`, `notice` or `line`. */
enum heard { HEARD_NOTHING, HEARD_MESSAGE, HEARD_NOTICE, HEARD_TEXT };
enum heard next_heard(struct line_reader *reader);

#endif
