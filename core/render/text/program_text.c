#include "render/text/program_text.h"

#include "base/text.h"
#include "render/text/terminal.h"
#include "render/text/wording.h"

#include <math.h>
#include <string.h>

enum { MOST_CHOICES = 6 };

/* "65%", "0.4%" */
static void tell_share(struct document *document, const struct program *program) {
    const struct program_run *run = &program->run;
    bool small = program->fft_share < SMALL_SHARE;
    document_add(document, BLOCK_TEXT, "Transforms are %s%s of the run, %s of %s",
                 small ? "only " : "", percent_phrase(program->fft_share).text,
                 time_phrase(run->transform_s * 1e6).text, time_phrase(run->wall_s * 1e6).text);
    if (small)
        document_extend(document,
                        ": too small a share to matter. With no time on them at all, it would be "
                        "%.2fx as fast",
                        1 / (1 - program->fft_share));
    else if (program->plan_share >= SMALL_SHARE)
        document_extend(document, ", and %s of that is planning",
                        percent_phrase(program->plan_share).text);
    document_extend(document, ".");
}

static void tell_baseline(struct document *document, const struct program *program) {
    const struct usage *usage = &program->usage;
    const char *file = program->run.fftw_file;
    bool is_fftw = strcmp(usage->library, "fftw") == 0, other = *file && !is_fftw_itself(file);
    document_add(document, BLOCK_TEXT, "The baseline is the program as it runs today: %s",
                 is_fftw && other ? file : usage->library);
    if (*usage->planner && !other)
        document_extend(document, " with planner=%s", usage->planner);
    if (usage->threads > 0)
        document_extend(document, ", %.0f thread%s", usage->threads,
                        usage->threads == 1 ? "" : "s");
    if (program->run.processes > 1)
        document_extend(document, ", %.0f processes", program->run.processes);
    document_extend(document, ".");
    if (program->baseline != NOT_FOUND || !*usage->library)
        return;
    document_extend(document, " No row runs like that, so the gains are rough; measure %s too.",
                    backend_like(usage).text);
}

static void tell_coverage(struct document *document, const struct program *program,
                          size_t all_problems) {
    if (program->measured_share > 0.995 && all_problems <= program->problems)
        return;
    document_add(document, BLOCK_TEXT, "The %zu problem%s measured ", program->problems,
                 plural(program->problems));
    if (all_problems > program->problems)
        document_extend(document, "(of %zu) ", all_problems);
    document_extend(document, "%s %s of the time on transforms.",
                    program->problems == 1 ? "is" : "are",
                    percent_phrase(program->measured_share).text);
    if (program->measured_share < 1 - SMALL_SHARE)
        document_extend(document,
                        " Wisdom leaves the rest as it is, and another library is taken "
                        "to change it likewise.%s",
                        all_problems > program->problems ? " A longer --search-time takes in more."
                                                         : "");
}

static struct phrase choice_phrase(const struct view *view, const struct program_choice *choice) {
    const struct series *series = &view->results->series[choice->series];
    struct phrase phrase = {""};
    if (choice->change == CHANGE_WISDOM)
        APPEND("apply the wisdom in %s", option_of(series, "wisdom").text);
    else if (choice->change == CHANGE_PRELOAD)
        APPEND("preload %s", option_of(series, "library").text);
    else
        APPEND("%s%s", series->sole_of_library ? series->library : series->name,
               choice->transfers ? " (with transfers)" : "");
    return phrase;
}

static void add_choice(struct view *view, const struct program_choice *choice) {
    struct phrase gain = {""}, interval = {""};
    if (choice->lacking) {
        text_append(interval.text, sizeof interval.text, "lacks %zu problem%s", choice->lacking,
                    plural(choice->lacking));
    } else {
        text_append(gain.text, sizeof gain.text, "%.2fx", choice->gain.value);
        text_append(interval.text, sizeof interval.text, "%.2f to %.2f", choice->gain.low,
                    choice->gain.high);
    }
    document_cell(view->document, choice->change == CHANGE_PORT ? "a port" : "no rebuild");
    document_cell(view->document, choice_phrase(view, choice).text);
    document_cell(view->document, *gain.text ? gain.text : "-");
    document_cell(view->document, interval.text);
}

static void add_choices(struct view *view, const struct program *program) {
    size_t room = view_take(view, LIMIT_PROGRAM_CHOICES, program->choice_count), shown = 0;
    if (room)
        document_table(view->document, "", "llrl", "needs|choice|program's speed|95% interval");
    for (int port = 0; port < 2; port++)
        for (size_t i = 0; i < program->choice_count && shown < room; i++)
            if ((program->choices[i].change == CHANGE_PORT) == port) {
                add_choice(view, &program->choices[i]);
                shown++;
            }
}

static void tell_verdict(struct view *view, const struct program *program) {
    struct document *document = view->document;
    if (program->advised)
        document_add(document, BLOCK_TEXT, "Without a rebuild, %s: the program runs %.2fx as fast.",
                     choice_phrase(view, program->advised).text, program->advised->gain.value);
    else if (program->held_back == HELD_BY_LEFT_OUT)
        document_add(document, BLOCK_TEXT,
                     "Run it as it is. It has transforms that could not be tried with another "
                     "library, which may lack them.");
    else if (program->held_back == HELD_BY_NOISE)
        document_add(document, BLOCK_TEXT,
                     "No gain without a rebuild is sure. A higher --repeat may tell.");
    else
        document_add(document, BLOCK_TEXT, "%s that was measured gains %.0f%% without a rebuild.",
                     program->port ? "Nothing" : "Run it as it is: nothing",
                     100 * SMALLEST_DIFFERENCE);
    if (program->port)
        document_extend(document, " A port to %s would make it %.2fx.",
                        choice_phrase(view, program->port).text, program->port->gain.value);
}

void describe_program(struct view *view) {
    const struct program *program = &view->findings->program;
    if (!program->recorded || view->findings->totals_aside || !view_take(view, LIMIT_PROGRAM, 1))
        return;
    document_add(view->document, BLOCK_HEADING, "The whole program");
    tell_share(view->document, program);
    tell_baseline(view->document, program);
    tell_coverage(view->document, program, 0);
    add_choices(view, program);
    tell_verdict(view, program);
}

void program_advice_print(const struct findings *findings, char *const *commands,
                          size_t all_problems, FILE *to) {
    const struct program *program = &findings->program;
    struct document document = {0};
    struct view view = {&document, findings, .results = findings->results};
    view.most[LIMIT_PROGRAM_CHOICES] = MOST_CHOICES;
    document_add(&document, BLOCK_TITLE, "Advice");
    tell_share(&document, program);
    tell_baseline(&document, program);
    tell_coverage(&document, program, all_problems);
    add_choices(&view, program);
    bool disturbed = false, others = false;
    for (size_t i = 0; i < findings->results->count; i++)
        disturbed |= was_disturbed(&findings->results->rows[i]);
    if (disturbed)
        document_add(&document, BLOCK_WARNING, "The machine was busy or throttled.");
    for (size_t i = 0; i < program->choice_count; i++) {
        if (!commands[i] || &program->choices[i] == program->advised || program->choices[i].lacking)
            continue;
        if (!others)
            document_add(&document, BLOCK_TEXT, "Not advised, but to try for yourself:");
        others = true;
        document_add(&document, BLOCK_COMMAND, "%s", commands[i]);
    }
    tell_verdict(&view, program);
    if (program->advised)
        document_add(&document, BLOCK_COMMAND, "%s", commands[program->advised - program->choices]);
    document_print(&document, true, to);
    document_clear(&document);
}
