/* Messages as lines of text, through a file in place of a launcher. */
#include "tap.h"

#include "base/hash.h"
#include "protocol/lines.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct line_reader reader;
static FILE *file;

static void start_reading(void) {
    free(reader.message.data);
    reader = (struct line_reader){.descriptor = fileno(file)};
    lseek(reader.descriptor, 0, SEEK_SET);
}

static enum heard hear(void) {
    enum heard heard;
    while ((heard = next_heard(&reader)) == HEARD_NOTHING && !reader.ended)
        read_lines(&reader);
    return heard;
}

static void any_bytes_arrive_as_they_were_sent(void) {
    static unsigned char sent[20000];
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = i / 700 % 2 ? 0 : (unsigned char)random_at(1, i);
    file = tmpfile();
    send_in_lines(fileno(file), sent, sizeof sent);
    send_in_lines(fileno(file), NULL, 0);
    start_reading();
    EXPECT(hear() == HEARD_MESSAGE && reader.message.bytes == sizeof sent &&
           memcmp(reader.message.data, sent, sizeof sent) == 0);
    EXPECT(hear() == HEARD_MESSAGE && reader.message.bytes == 0);
    EXPECT(hear() == HEARD_NOTHING);
    fclose(file);
}

static void labels_returns_and_other_text_do_no_harm(void) {
    file = tmpfile();
    fputs("Welcome\n[1,0]<stdout>:@fftcompare+a`b\r\n", file);
    fflush(file);
    send_notice(fileno(file), &(struct notice){.rank = 7, .signal = 11});
    dprintf(fileno(file), "0: @fftcompare.%%25^02c\r\n@fftcompare!cut\nno end");
    start_reading();
    EXPECT(hear() == HEARD_TEXT && strcmp(reader.line, "Welcome") == 0);
    EXPECT(hear() == HEARD_NOTICE && reader.notice.rank == 7 && reader.notice.signal == 11);
    EXPECT(hear() == HEARD_MESSAGE && reader.message.bytes == 7 &&
           memcmp(reader.message.data, "a b%\0\0c", 7) == 0);
    EXPECT(hear() == HEARD_TEXT);
    EXPECT(hear() == HEARD_TEXT && strcmp(reader.line, "no end") == 0);
    fclose(file);
}

int main(void) {
    RUN(any_bytes_arrive_as_they_were_sent);
    RUN(labels_returns_and_other_text_do_no_harm);
    return tap_done();
}
