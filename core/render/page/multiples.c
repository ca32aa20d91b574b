#include "render/page/multiples.h"

#include "render/page/markup.h"

enum { MOST_UNFOLDED_PLOTS = 4 };

void put_legend(const struct drawing *drawing, const struct legend *legend, FILE *to) {
    for (size_t i = 0; i < legend->count; i++) {
        const struct legend_entry *entry = &legend->entries[i];
        if (entry->guide)
            fputs("<label class=\"guide\">", to);
        else
            fprintf(to,
                    "<label data-series=\"%zu\"><input type=\"checkbox\" value=\"%zu\" checked "
                    "autocomplete=\"off\">",
                    entry->series, entry->series);
        fprintf(to, "<svg viewBox=\"0 0 %d 12\" aria-hidden=\"true\">", SAMPLE_WIDTH);
        put_legend_sample(drawing, entry, 0, 6, to);
        fputs("</svg>", to);
        put_text(to, "%s", entry->text);
        fputs("</label>\n", to);
    }
}

static void put_figure(const struct drawing *drawing, const struct figure *figure, bool open,
                       FILE *to) {
    fprintf(to, "<details%s><summary>", open ? " open" : "");
    put_text(to, "%s", figure->title);
    fputs("</summary><div class=\"figures\">\n", to);
    for (const struct plot *plot = figure->plots; plot < figure->plots + figure->count; plot++) {
        struct frame frame = frame_around(figure, plot);
        fputs("<figure><figcaption>", to);
        put_text(to, "%s", plot->title);
        fprintf(to, "</figcaption>\n<svg class=\"chart\" viewBox=\"0 0 %d %d\" role=\"img\" ",
                PLOT_WIDTH, frame.height);
        fprintf(to, "aria-label=\"%s against size\">\n", figure->measure->axis);
        plot_draw(drawing, &frame, plot, to);
        fputs("</svg>\n", to);
        struct legend legend = legend_of(drawing, plot, true);
        put_legend(drawing, &legend, to);
        legend_free(&legend);
        fputs("</figure>\n", to);
    }
    fputs("</div></details>\n", to);
}

/* Where there are many plots, the fullest figure leads and the others are folded. */
size_t put_multiples(const struct drawing *drawing, enum measure_id measure, FILE *to) {
    struct figures figures = figures_build(drawing, measure);
    size_t plots = 0, count = figures.count;
    for (size_t i = 0; i < count; i++)
        plots += figures.all[i].count;
    const struct figure *lead = plots > MOST_UNFOLDED_PLOTS ? fullest_figure(&figures) : NULL;
    if (lead)
        put_figure(drawing, lead, true, to);
    for (size_t i = 0, drawn = lead != NULL; i < count && drawn < MOST_PANELS; i++)
        if (&figures.all[i] != lead) {
            put_figure(drawing, &figures.all[i], !lead, to);
            drawn++;
        }
    figures_free(&figures);
    return count;
}
