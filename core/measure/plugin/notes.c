#include "measure/plugin/notes.h"

#include <stdlib.h>
#include <string.h>

/* A quicker search is made again in every repeat, which brings its luck into the interval. */
#define SLOW_SEARCH_SECONDS 0.1
#define SLOW_CHOICE_SECONDS 0.02

/* They lie one after another, each followed by its text. */
struct note {
    uint64_t purpose, text_bytes;
    struct planning search;
};

static uint64_t bytes_of(uint64_t text_bytes) {
    const uint64_t step = _Alignof(max_align_t);
    return (sizeof(struct note) + text_bytes + step - 1) / step * step;
}

static struct note *find(struct notes all, uint64_t purpose) {
    for (uint64_t at = 0; at < all.bytes;) {
        struct note *note = (struct note *)((char *)all.data + at);
        if (note->purpose == purpose)
            return note;
        at += bytes_of(note->text_bytes);
    }
    return NULL;
}

const struct planning *notes_search(struct notes all, uint64_t purpose) {
    const struct note *note = find(all, purpose);
    return note ? &note->search : NULL;
}

struct notes notes_text(struct notes all, uint64_t purpose) {
    struct note *note = find(all, purpose);
    return note && note->text_bytes ? (struct notes){note + 1, note->text_bytes}
                                    : (struct notes){0};
}

void notes_keep(struct notes *all, uint64_t purpose, struct planning *search, struct notes text) {
    const struct planning *earlier = notes_search(*all, purpose);
    if (earlier && search->recalled) {
        *search = *earlier;
        search->recalled = true;
    }
    /* A search that built on a slow one has its luck, however quick it was. */
    bool shared = search->flags.known & 1u << ROW_FLAG_PLAN_SHARED;
    bool slow = search->seconds >= SLOW_SEARCH_SECONDS || shared;
    bool chose_threads = search->search_seconds > search->seconds;
    struct note note = {purpose, slow ? text.bytes : 0, *search};
    double choosing = search->search_seconds - search->seconds;
    if (earlier ||
        !(note.text_bytes || (chose_threads && (slow || choosing >= SLOW_CHOICE_SECONDS))))
        return;
    uint64_t bytes = bytes_of(note.text_bytes);
    char *data = realloc(all->data, all->bytes + bytes);
    if (!data)
        return;
    char *place = memcpy(memset(data + all->bytes, 0, bytes), &note, sizeof note);
    if (note.text_bytes)
        memcpy(place + sizeof note, text.data, note.text_bytes);
    *all = (struct notes){data, all->bytes + bytes};
    search->spared_seconds = choosing + (note.text_bytes ? search->seconds : 0);
}
