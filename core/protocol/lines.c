#include "protocol/lines.h"

#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* A line is the mark, its sort, and then bytes: visible ones as they are, up to 255 zeros as ^XX,
 * and any other as %XX. */
#define MARK "@fftcompare"
enum { PART = '+', LAST_PART = '.', NOTICE = '!', SPACE = '`', PATIENCE_MS = 10000 };
_Static_assert(sizeof MARK + 3 * sizeof(struct notice) + 4 < LINE_BYTES, "a notice is one line");

static bool write_line(int descriptor, const char *line, size_t bytes) {
    while (bytes > 0) {
        ssize_t written = write(descriptor, line, bytes);
        if (written < 0 && errno != EINTR &&
            (errno != EAGAIN ||
             poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, PATIENCE_MS) == 0))
            return false;
        line += MAX(written, 0);
        bytes -= (size_t)MAX(written, 0);
    }
    return true;
}

static void send_as(char sort, int descriptor, const unsigned char *data, size_t bytes) {
    static const char digits[] = "0123456789abcdef";
    const unsigned char *end = data + bytes;
    for (bool more = true; more;) {
        char line[LINE_BYTES] = MARK, *at = line + sizeof MARK;
        while (data < end && at + 4 < line + sizeof line) {
            unsigned byte = *data++, zeros = !byte;
            for (; zeros && zeros < 255 && data < end && !*data; data++)
                zeros++;
            if (byte >= ' ' && byte < 127 && byte != '%' && byte != '^' && byte != SPACE) {
                *at++ = (char)(byte == ' ' ? SPACE : byte);
                continue;
            }
            *at++ = zeros ? '^' : '%';
            *at++ = digits[(byte | zeros) >> 4];
            *at++ = digits[(byte | zeros) & 15];
        }
        line[strlen(MARK)] = (char)(data < end ? PART : sort);
        *at++ = '\n';
        more = write_line(descriptor, line, (size_t)(at - line)) && data < end;
    }
}

void send_in_lines(int descriptor, const void *message, size_t bytes) {
    send_as(LAST_PART, descriptor, message ? message : "", bytes);
}

void send_notice(int descriptor, const struct notice *notice) {
    send_as(NOTICE, descriptor, (const unsigned char *)notice, sizeof *notice);
}

bool read_lines(struct line_reader *reader) {
    ssize_t bytes = read(reader->descriptor, reader->text + reader->filled,
                         sizeof reader->text - 1 - reader->filled);
    reader->filled += (size_t)MAX(bytes, 0);
    reader->ended = bytes == 0 || (bytes < 0 && errno != EINTR && errno != EAGAIN);
    return !reader->ended;
}

static void decode(const char *text, struct notes *to) {
    to->data = must(realloc(to->data, to->bytes + 85 * strlen(text) + 1));
    for (unsigned char *data = to->data; *text > ' ';) {
        char first = *text++;
        bool escaped = (first == '%' || first == '^') && text[0] && text[1];
        unsigned long value = escaped ? strtoul((char[]){text[0], text[1], 0}, NULL, 16) & 255 : 0;
        text += escaped ? 2 : 0;
        if (first == '^') {
            memset(data + to->bytes, 0, value);
            to->bytes += value;
        } else {
            data[to->bytes++] = escaped          ? (unsigned char)value
                                : first == SPACE ? ' '
                                                 : (unsigned char)first;
        }
    }
}

static bool cut_line(struct line_reader *reader) {
    char *end = memchr(reader->text, '\n', reader->filled);
    size_t length = end ? (size_t)(end - reader->text) : reader->filled;
    if (!end && (!length || (!reader->ended && length < sizeof reader->text - 1)))
        return false;
    memcpy(reader->line, reader->text, length);
    reader->line[length] = '\0';
    length += end != NULL;
    memmove(reader->text, reader->text + length, reader->filled -= length);
    return true;
}

enum heard next_heard(struct line_reader *reader) {
    while (cut_line(reader)) {
        const char *sort = strstr(reader->line, MARK);
        if (!sort || !*(sort += strlen(MARK)) ||
            !strchr((char[]){PART, LAST_PART, NOTICE, 0}, *sort))
            return HEARD_TEXT;
        if (*sort == NOTICE) {
            struct notes notice = {0};
            decode(sort + 1, &notice);
            bool whole = notice.bytes == sizeof reader->notice;
            if (whole)
                memcpy(&reader->notice, notice.data, notice.bytes);
            free(notice.data);
            return whole ? HEARD_NOTICE : HEARD_TEXT;
        }
        if (reader->complete)
            reader->message.bytes = 0;
        decode(sort + 1, &reader->message);
        if ((reader->complete = *sort == LAST_PART))
            return HEARD_MESSAGE;
    }
    return HEARD_NOTHING;
}
