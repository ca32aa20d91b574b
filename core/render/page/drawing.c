#include "render/page/drawing.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* How each series is drawn, wherever it appears: its library's colour and its hardware's marker.
 * Series that share both differ in their dashes. */

/* The first seven are Okabe and Ito's, for colour-blind readers, without their faint yellow. */
static const unsigned colours[] = {0x0072b2, 0xd55e00, 0xcc79a7, 0x009e73, 0x000000, 0xe69f00,
                                   0x56b4e9, 0x7b3fbf, 0x8c8c1a, 0x888888, 0x8b1a3a, 0x7a4a1e};

/* With this seed, the C libraries that come with fftcompare each ask for a different colour. */
enum { NAME_SEED = 57237481 };

struct request {
    const char *name;
    bool claim;
    size_t series;
};

static int by_precedence(const void *left, const void *right) {
    const struct request *a = left, *b = right;
    return a->claim != b->claim ? ORDER(a->claim, b->claim) : strcmp(a->name, b->name);
}

/* Gives each series one of `choices`, the same for the same name. A name asks for the one that its
 * digest picks, so that it has it in other reports too. If that is taken, it waits until the others
 * have asked, and gets the first of the least used. Claims take nothing from measured series. */
static size_t *share_out(struct request *requests, size_t count, size_t choices) {
    size_t *given = allocate(count, sizeof *given), *uses = allocate(choices, sizeof *uses);
    size_t *choice_of = allocate(count, sizeof *choice_of); /* by name; 0 until it has one */
    struct index names = {0};
    qsort(requests, count, sizeof *requests, by_precedence);
    for (int round = 0; round < 4; round++)
        for (const struct request *one = requests; one < requests + count; one++) {
            if (one->claim != round / 2)
                continue;
            size_t *own = &choice_of[index_add(&names, one->name, strlen(one->name))];
            size_t choice = digest_text(NAME_SEED, one->name) % choices;
            for (size_t other = 0; round % 2 && other < choices; other++)
                choice = uses[other] < uses[choice] ? other : choice;
            if (!*own && (round % 2 || !uses[choice])) {
                *own = choice + 1;
                uses[choice]++;
            }
            given[one->series] = *own ? *own - 1 : 0;
        }
    index_free(&names);
    free(choice_of);
    free(uses);
    return given;
}

/* Whatever its options are. */
static const char *library_of(const struct series *series) {
    const char *backend = cell_text(series->about, COLUMN_BACKEND);
    return *backend ? backend : series->library;
}

/* By series, for the caller to free. */
static struct look *looks_choose(const struct results *results) {
    size_t count = results->series_count, alike[COUNT_OF(colours)][MARKER_COUNT] = {{0}};
    struct request *requests = allocate(count, sizeof *requests);
    const struct series *series = results->series;
    for (size_t i = 0; i < count; i++)
        requests[i] = (struct request){library_of(&series[i]), series[i].claim, i};
    size_t *colour = share_out(requests, count, COUNT_OF(colours));
    for (size_t i = 0; i < count; i++)
        requests[i] = (struct request){series[i].hardware, series[i].claim, i};
    size_t *marker = share_out(requests, count, MARKER_COUNT);
    struct look *looks = allocate(count, sizeof *looks);
    for (size_t i = 0; i < count; i++)
        looks[i] = (struct look){colours[colour[i]], marker[i],
                                 alike[colour[i]][marker[i]]++ % DASH_COUNT};
    free(requests);
    free(colour);
    free(marker);
    return looks;
}

void open_marker(FILE *to, struct look look, double x, double y) {
    static const char *const shapes[MARKER_COUNT] = {
        "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0z",
        "m-3.1-3.1h6.2v6.2h-6.2z",
        "m0-4.5l4.4 7.6h-8.8z",
        "m0-4.6l4.2 4.6l-4.2 4.6l-4.2-4.6z",
        "m-1.2-4.6h2.4v3.4h3.4v2.4h-3.4v3.4h-2.4v-3.4h-3.4v-2.4h3.4z",
        ("m0-1.7l2.5-2.5l1.7 1.7l-2.5 2.5l2.5 2.5l-1.7 1.7l-2.5-2.5l-2.5 2.5l-1.7-1.7l2.5-2.5"
         "l-2.5-2.5l1.7-1.7z"),
        "m0-5.2l1.3 3.5l3.7 .1l-2.9 2.3l1 3.6l-3.1-2.1l-3.1 2.1l1-3.6l-2.9-2.3l3.7-.1z"};
    fprintf(to, "<path d=\"M%.1f %.1f%s\" fill=\"#%06x\"", x, y, shapes[look.marker], look.colour);
}

void open_line(FILE *to, struct look look) {
    static const char *const dashes[DASH_COUNT] = {"none", "6 3",         "3 3", "9 3 2 3",
                                                   "13 4", "9 3 2 3 2 3", "4 7", "13 3 5 3"};
    fprintf(to, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"1.6\" stroke-dasharray=\"%s\"",
            look.colour, dashes[look.dash]);
}

void put_sample(FILE *to, struct look look, int x, int y) {
    open_line(to, look);
    fprintf(to, " d=\"M%d %dh%d\"/>", x, y, SAMPLE_WIDTH);
    open_marker(to, look, x + SAMPLE_WIDTH / 2., y);
    fputs("/>", to);
}

void put_icon(FILE *to, struct look look) {
    fputs("<svg class=\"icon\" viewBox=\"0 0 10 10\" aria-hidden=\"true\">", to);
    open_marker(to, look, 5, 5);
    fputs("/></svg>", to);
}

struct drawing drawing_begin(const struct findings *findings) {
    return (struct drawing){findings, findings->comparison, looks_choose(findings->results)};
}

void drawing_end(struct drawing *drawing) {

    free(drawing->looks);
}
