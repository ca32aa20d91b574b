#include "protocol/messages.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define VERB_INFO(id, purpose, ...) {__VA_ARGS__},
const struct verb_info verb_infos[VERB_COUNT] = {VERBS(VERB_INFO)};

size_t reply_bytes(enum verb verb) {
    return offsetof(struct reply, description) + (verb_infos[verb].starts
                                                      ? sizeof(struct description)
                                                  : verb == STREAM ? sizeof(struct streamed)
                                                                   : 0);
}

void notes_write(int file, struct notes notes) {
    bool written = notes.bytes && pwrite(file, notes.data, notes.bytes, 0) == (ssize_t)notes.bytes;
    (void)!ftruncate(file, written ? (off_t)notes.bytes : 0);
}

void notes_read(int file, struct notes *notes) {
    struct stat facts;
    size_t bytes = fstat(file, &facts) == 0 ? (size_t)facts.st_size : 0;
    free(notes->data);
    notes->data = bytes ? malloc(bytes) : NULL;
    notes->bytes = notes->data && pread(file, notes->data, bytes, 0) == (ssize_t)bytes ? bytes : 0;
}

const char *phase_name(int phase) {
    static const char *const others[PHASE_COUNT - STAGE_COUNT] = {
        "finish", "load", "open", "limits", "allocate", "plan", "destroy", "close", "idle"};
    if (phase < 0 || phase >= PHASE_COUNT) /* a plugin may have written over it */
        return "an unknown phase";
    return phase < STAGE_COUNT ? stage_infos[phase].name : others[phase - STAGE_COUNT];
}
