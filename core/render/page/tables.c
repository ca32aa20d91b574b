#include "render/page/tables.h"

#include "base/memory.h"
#include "render/page/markup.h"
#include "render/page/plot.h"

#include <math.h>
#include <stdlib.h>

/* Bars start at 0 on a linear scale, so that twice as long is twice as fast. */
static void put_bar(struct ratio ratio, double longest, unsigned colour, FILE *to) {
    double scale = 99 / longest;
    fprintf(to,
            "<svg viewBox=\"0 0 100 10\" preserveAspectRatio=\"none\" data-end=\"%.4g\">"
            "<rect y=\"1\" width=\"%.4g\" height=\"8\" fill=\"#%06x\" fill-opacity=\"0.7\"/>",
            ratio.high * scale, ratio.value * scale, colour);
    if (ratio.low < ratio.high)
        fprintf(to, "<path class=\"interval\" d=\"M%.4g 3v4m0-2H%.4gm0-2v4\" stroke=\"#000\"/>",
                ratio.low * scale, ratio.high * scale);
    fputs("</svg>", to);
}

static void put_standing(const struct drawing *drawing, const struct ranking *ranking,
                         const struct standing *standing, double longest, FILE *to) {
    const struct speedup *speedup = &standing->speedup;
    const struct look *look = &drawing->looks[standing->series];
    fprintf(to, "<tr data-series=\"%zu\"><th>", standing->series);
    put_icon(to, look);
    put_text(to, "%s", drawing->results->series[standing->series].label);
    if (standing->lack.cases)
        put_text(to, " (%zu of %zu cases %s)", standing->lack.cases, ranking->timed,
                 standing->lack.first->status_text);
    if (!speedup->cases) {
        fputs("</th><td></td><td>not compared</td><td>0</td></tr>\n", to);
        return;
    }
    fprintf(to, "</th><td>%s</td>", figure_phrase(speedup->gflops).text);
    if (standing->series == ranking->baseline)
        fputs("<td>baseline</td>", to);
    else
        fprintf(to, "<td title=\"95%% interval %s\">%s</td>",
                speed_interval_phrase(speedup->ratio).text,
                speed_phrase(speedup->ratio.value).text);
    fprintf(to, "<td>%zu</td><td class=\"bar\">", speedup->cases);
    put_bar(speedup->ratio, longest, look->colour, to);
    fputs("</td></tr>\n", to);
}

void put_ranking(const struct drawing *drawing, const struct ranking *ranking, FILE *to) {
    double longest = 1;
    for (size_t i = 0; i < ranking->count; i++)
        longest = fmax(longest, ranking->standings[i].speedup.ratio.high);
    fputs("<table class=\"ranking\"><caption>", to);
    put_text(to, "Ranking: %s; %zu case%s", conditions_phrase(ranking->conditions).text,
             ranking->timed, plural(ranking->timed));
    fprintf(to,
            "</caption>\n<thead><tr><th>%zu series</th><td>GFLOPS</td><td>speed</td><td>cases</td>"
            "</tr></thead>\n",
            ranking->count);
    for (size_t i = 0; i < ranking->count; i++)
        put_standing(drawing, ranking, &ranking->standings[i], longest, to);
    fputs("</table>\n", to);
}

/* The fastest in each case, as tables of size by batch. */

enum { MOST_COLUMNS = 24 };

static uint64_t batching_of_case(const struct joined_case *joined) {
    return joined->best->sliding && joined->runner_up->sliding ? SLIDING : joined->batch;
}

static bool is_won(const struct drawing *drawing, const struct joined_case *joined) {
    const struct findings *findings = drawing->findings;
    return winner_of(findings->results, ranking_under(&findings->rankings, joined->conditions),
                     joined);
}

static void put_cell(const struct drawing *drawing, const struct joined_case *joined, FILE *to) {
    const struct results *results = drawing->results;
    const struct series *best = &results->series[joined->best->series];
    struct phrase ratio = figure_phrase(joined->runner_up_ratio.value);
    bool noisy = is_too_noisy(joined->runner_up_ratio), won = is_won(drawing, joined);
    fputs("<td title=\"", to);
    put_text(to, "%s: %s is %sx as fast as %s%s", case_phrase(joined->size, joined->batch).text,
             best->title, ratio.text, results->series[joined->runner_up->series].title,
             won               ? ""
             : joined->decided ? ", but the fastest overall did not run this case"
             : noisy           ? ", but the data is too noisy to tell"
             : verdict_of(joined->runner_up_ratio) == VERDICT_CLOSE
                 ? ", which is too close to call"
                 : ", but another was timed in a different way");
    if (!won) {
        fprintf(to, "\" class=\"close\">%s</td>",
                joined->decided ? "not all ran"
                : noisy         ? "noisy"
                                : "close");
        return;
    }
    fprintf(to, "\" style=\"background:#%06x30\">", drawing->looks[joined->best->series].colour);
    put_icon(to, &drawing->looks[joined->best->series]);
    put_text(to, "%s %sx", best->name, ratio.text);
    fputs("</td>", to);
}

/* The smallest batchings, in order. */
static size_t find_batchings(const struct joined_case **judged, size_t count, uint64_t *batchings) {
    size_t found = 0;
    for (; found < MOST_COLUMNS; found++) {
        batchings[found] = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t batching = batching_of_case(judged[i]);
            if ((!found || batching > batchings[found - 1]) &&
                (!batchings[found] || batching < batchings[found]))
                batchings[found] = batching;
        }
        if (!batchings[found])
            break;
    }
    return found;
}

static void put_map(const struct drawing *drawing, const struct joined_case **judged, size_t count,
                    FILE *to) {
    uint64_t batchings[MOST_COLUMNS];
    size_t batching_count = find_batchings(judged, count, batchings);
    fprintf(to,
            "<details><summary>The fastest in each case%s, and its lead over the next</summary>\n"
            "<div class=\"scroll\"><table class=\"map\"><tr><th class=\"r\">size</th>",
            batching_count == MOST_COLUMNS ? " of the smallest batches" : "");
    for (size_t t = 0; t < batching_count; t++)
        fprintf(to, "<th>%s</th>", batching_phrase(1, batchings[t]).text);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && judged[end]->size == judged[first]->size)
            end++;
        fprintf(to, "</tr>\n<tr><th class=\"r\">%s</th>", judged[first]->size->text);
        for (size_t t = 0; t < batching_count; t++) {
            size_t i = first;
            while (i < end && batching_of_case(judged[i]) != batchings[t])
                i++;
            if (i < end)
                put_cell(drawing, judged[i], to);
            else
                fputs("<td></td>", to);
        }
    }
    fputs("</tr></table></div></details>\n", to);
}

void put_winner_map(const struct drawing *drawing, const struct ranking *ranking, FILE *to) {
    const struct joined_case **judged =
        allocate((size_t)(ranking->end_case - ranking->first_case), sizeof(struct joined_case *));
    size_t count = 0;
    for (const struct joined_case *at = ranking->first_case; at < ranking->end_case; at++)
        if (at->best && is_ranked(drawing->findings->comparison, at))
            judged[count++] = at;
    if (count)
        put_map(drawing, judged, count, to);
    free(judged);
}
