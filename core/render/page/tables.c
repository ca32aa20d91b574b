#include "render/page/tables.h"

#include "render/page/markup.h"
#include "render/page/plot.h"

#include <math.h>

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
    put_text(to, "%s, %zu case%s: speed-up over %s", conditions_phrase(ranking->conditions).text,
             ranking->timed, plural(ranking->timed),
             drawing->results->series[ranking->baseline].label);
    fprintf(to,
            "</caption>\n<thead><tr><th>%zu series</th><td>GFLOPS</td><td>speed</td><td>cases</td>"
            "</tr></thead>\n",
            ranking->count);
    for (size_t i = 0; i < ranking->count; i++)
        put_standing(drawing, ranking, &ranking->standings[i], longest, to);
    fputs("</table>\n", to);
}

static void put_cell(const struct drawing *drawing, const struct ranking *ranking,
                     const struct joined_case *joined, FILE *to) {
    const struct results *results = drawing->results;
    const struct series *best = &results->series[joined->best->series];
    struct phrase ratio = figure_phrase(joined->runner_up_ratio.value);
    bool noisy = is_too_noisy(joined->runner_up_ratio), won = winner_of(results, ranking, joined);
    fputs("<td title=\"", to);
    put_text(to, "%s: %s is %sx as fast as %s%s", case_phrase(joined->size, joined->batch).text,
             best->title, ratio.text, results->series[joined->runner_up->series].title,
             won               ? ""
             : joined->decided ? ", but the fastest overall did not run this case"
             : noisy           ? ", but the data is too noisy to tell"
             : verdict_of(joined->runner_up_ratio) == VERDICT_CLOSE
                 ? ", which is too close to call"
                 : ", but another was timed in a different way");
    if (won)
        fprintf(to, "\" style=\"background:#%06x30\">",
                drawing->looks[joined->best->series].colour);
    else
        fputs("\" class=\"close\">", to);
    put_text(to, "%s",
             won               ? best->name
             : joined->decided ? "not all ran"
             : noisy           ? "noisy"
                               : "close");
    fprintf(to, "<br><small>%sx at %s</small></td>", ratio.text,
            batching_phrase(1, joined->batch).text);
}

/* A row for each size, and in it a cell for each batch. */
void put_winner_map(const struct drawing *drawing, const struct ranking *ranking, FILE *to) {
    const struct size *size = NULL;
    for (const struct joined_case *at = ranking->first_case; at < ranking->end_case; at++) {
        if (!at->best || !is_ranked(drawing->findings->comparison, at))
            continue;
        if (!size)
            fputs("<details><summary>The fastest in each case, and its lead over the next</summary>"
                  "<div class=\"scroll\"><table class=\"map\">",
                  to);
        if (size != at->size)
            fprintf(to, "\n<tr><th class=\"r\">%s</th>", at->size->text);
        size = at->size;
        put_cell(drawing, ranking, at, to);
    }
    fputs(size ? "</table></div></details>\n" : "", to);
}
