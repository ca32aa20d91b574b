#include "render/page/drawing.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first seven are Okabe and Ito's, for colour-blind readers, without their faint yellow. */
static const unsigned palette[] = {0x0072b2, 0xd55e00, 0xcc79a7, 0x009e73, 0x000000, 0xe69f00,
                                   0x56b4e9, 0x7b3fbf, 0x8c8c1a, 0x888888, 0x8b1a3a, 0x7a4a1e};

/* With this seed, the C libraries that come with fftcompare each ask for a different colour. */
enum { NAME_SEED = 57237481 };

const char *const marker_paths[] = {
    "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0z",
    "m-3.1-3.1h6.2v6.2h-6.2z",
    "m0-4.5l4.4 7.6h-8.8z",
    "m0-4.6l4.2 4.6l-4.2 4.6l-4.2-4.6z",
    "m-1.2-4.6h2.4v3.4h3.4v2.4h-3.4v3.4h-2.4v-3.4h-3.4v-2.4h3.4z",
    ("m0-1.7l2.5-2.5l1.7 1.7l-2.5 2.5l2.5 2.5l-1.7 1.7l-2.5-2.5l-2.5 2.5l-1.7-1.7l2.5-2.5"
     "l-2.5-2.5l1.7-1.7z"),
    "m0-5.2l1.3 3.5l3.7 .1l-2.9 2.3l1 3.6l-3.1-2.1l-3.1 2.1l1-3.6l-2.9-2.3l3.7-.1z"};

struct paints {
    unsigned taken[MOST_DRAWN_SERIES];
    size_t count;
};

/* The square of how unlike it looks to the nearest that is taken. */
static double clearance(const struct paints *paints, unsigned colour) {
    static const double weights[] = {2, 4, 3};
    double least = INFINITY;
    for (size_t i = 0; i < paints->count; i++) {
        double sum = 0;
        for (unsigned part = 0; part < 3; part++) {
            int step = (int)(colour >> 8 * part & 255) - (int)(paints->taken[i] >> 8 * part & 255);
            sum += weights[part] * step * step;
        }
        least = fmin(least, sum);
    }
    return least;
}

/* The palette's first that is left, and after those the clearest that shows on white. */
static unsigned free_colour(const struct paints *paints) {
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (clearance(paints, palette[i]) > 0)
            return palette[i];
    unsigned best = 0;
    double clearest = 0;
    for (unsigned i = 0; i < 512; i++) {
        unsigned red = i >> 6, green = i >> 3 & 7, blue = i & 7;
        unsigned colour = 32 * (red << 16 | green << 8 | blue);
        double clear = 3 * red + 6 * green + blue <= 48 ? clearance(paints, colour) : 0;
        if (clear > clearest)
            best = colour, clearest = clear;
    }
    return best;
}

/* A library asks for the colour that its backend's digest picks, so that it has it in other reports
 * too. If that is taken, it waits until the others have asked. So does a series that would look
 * like an earlier one, such as a second run. */
static void choose_colours(const struct results *results, struct look *looks) {
    struct paints paints = {0};
    bool done[MOST_DRAWN_SERIES] = {false};
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < results->series_count; i++) {
            const struct series *series = &results->series[i];
            const char *backend = cell_text(series->about, COLUMN_BACKEND);
            unsigned colour = palette[digest_text(NAME_SEED, backend) % COUNT_OF(palette)];
            if (done[i] || (!round && (!*backend || clearance(&paints, colour) == 0)))
                continue;
            colour = paints.taken[paints.count] = round ? free_colour(&paints) : colour;
            paints.count++;
            bool used[2][MARKER_COUNT] = {{false}};
            for (size_t kin = i; kin < (*series->library ? results->series_count : i + 1); kin++) {
                bool *alike = &used[looks[kin].dashed][looks[kin].marker];
                if (done[kin] || *alike ||
                    results->series[kin].library_number != series->library_number)
                    continue;
                looks[kin].colour = colour;
                done[kin] = *alike = true;
            }
        }
}

struct drawing drawing_begin(const struct findings *findings, const struct measure *measure) {
    const struct results *results = findings->results;
    struct look *looks = allocate(results->series_count, sizeof *looks);
    for (size_t i = 0; i < results->series_count; i++)
        looks[i] = (struct look){.marker = results->series[i].hardware_number % MARKER_COUNT,
                                 .dashed = results->series[i].claim};
    choose_colours(results, looks);
    return (struct drawing){findings, results, measure, looks};
}

void drawing_end(struct drawing *drawing) {
    free(drawing->looks);
}

const char *const fact_names[] = {"Date", "Hardware", "Libraries", "Published by"};

struct phrase fact_phrase(const struct series *series, enum fact fact) {
    static const enum column sources[] = {COLUMN_DATE, COLUMN_DEVICE, COLUMN_LIBRARY,
                                          COLUMN_SOURCE};
    const char *text = cell_text(series->about, sources[fact]);
    struct phrase phrase = {""};
    if (fact != FACT_SOURCE || series->claim)
        APPEND("%.*s", (int)strcspn(text, fact == FACT_DATE ? "T" : ""), text);
    return phrase;
}

char *caption_of(const struct drawing *drawing, const struct chart *charts, size_t count) {
    char *caption = NULL;
    size_t bytes;
    FILE *to = must(open_memstream(&caption, &bytes));
    if (charts->left_out)
        fprintf(to, "%zu of %zu series. ", charts->count, charts->count + charts->left_out);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        struct index told = {0};
        for (const struct chart *chart = charts; chart < charts + count; chart++)
            for (size_t i = 0; i < chart->count + (chart->against != NULL); i++) {
                size_t series = i < chart->count ? chart->lines[i].series : chart->against->series;
                struct phrase phrase = fact_phrase(&drawing->results->series[series], fact);
                size_t before = told.count;
                if (*phrase.text && index_add(&told, phrase.text, strlen(phrase.text)) == before)
                    fprintf(to, "%s%s %s", before ? "" : fact_names[fact], before ? ";" : ":",
                            phrase.text);
            }
        fputs(told.count ? ". " : "", to);
        index_free(&told);
    }
    fputs("Drawn by fftcompare.", to);
    fclose(to);
    return caption;
}
