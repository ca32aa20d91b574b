/* fftcompare compare: tell winners, ratios, crossovers and regressions. */
#include "cli/commands.h"

#include "base/text.h"
#include "render/export/findings_json.h"
#include "render/export/markdown.h"
#include "render/text/outline.h"

#include <math.h>
#include <string.h>

enum {
    FLAG_BASELINE = SOURCE_FLAG_COUNT,
    FLAG_GATE,
    FLAG_STRICT,
    FLAG_ACCURACY,
    FLAG_BRIEF,
    FLAG_CSV,
    FLAG_JSON,
    FLAG_MARKDOWN
};

static const struct flag flags[] = {
    SOURCE_FLAGS,
    {"--baseline", "NAME...", "what ratios are against: a backend, label, entry, file or folder"},
    {"--fail-on-regression", "PERCENT", "exit 1 if a case is this much slower, or lost its result"},
    {"--fail-on-inconclusive", NULL, "with that: exit 1 also where the data cannot rule it out"},
    {"--fail-on-accuracy", "FACTOR", "exit 1 if a case's error_l2 grew by more than this factor"},
    {"--brief", NULL, "only the verdict, in at most 40 lines"},
    {"--csv", NULL, "write a row for each case and series, with its ratio and verdict"},
    {"--json", NULL, "write the findings as JSON, unrounded"},
    {"--markdown", NULL, "write the verdict as Markdown, for a comment on a pull request"},
    {0}};

static bool read_percent(const char *text, double *percent, struct error *error) {
    char number[64];
    TEXT_COPY(number, text);
    size_t length = strlen(number);
    if (length && number[length - 1] == '%')
        number[length - 1] = '\0';
    return (text_to_number(number, percent) && *percent >= 0) ||
           FAIL(error, "--fail-on-regression needs a percentage such as 10, not '%s'", text);
}

static bool read_rules(char *const *values, struct gate_rules *rules, struct error *error) {
    const char *factor = values[FLAG_ACCURACY];
    *rules = (struct gate_rules){NAN, NAN, values[FLAG_STRICT]};
    if (rules->strict && !values[FLAG_GATE])
        return FAIL(error, "--fail-on-inconclusive needs --fail-on-regression PERCENT");
    if (factor && !(text_to_number(factor, &rules->accuracy_factor) && rules->accuracy_factor >= 1))
        return FAIL(error, "--fail-on-accuracy needs a factor of 1 or more, such as 4, not '%s'",
                    factor);
    return !values[FLAG_GATE] || read_percent(values[FLAG_GATE], &rules->percent, error);
}

static bool check(struct gate *gate, const struct comparison *comparison, struct gate_rules rules,
                  struct error *error) {
    gate_check(gate, comparison, rules);
    if (!gate->checked && !gate->incomplete)
        return FAIL(error,
                    "the gate has nothing to check: the baseline has no time to compare with");
    return isnan(rules.accuracy_factor) || gate->with_errors || gate_fails(gate) ||
           FAIL(error,
                "--fail-on-accuracy has nothing to check: the baseline has no error_l2 above 0");
}

static bool has_one_form(char *const *values, struct error *error) {
    return !!values[FLAG_CSV] + !!values[FLAG_JSON] + !!values[FLAG_MARKDOWN] <= 1 ||
           FAIL(error, "give only one of --csv, --json and --markdown");
}

static void present(const struct findings *findings, char *const *values) {
    if (values[FLAG_CSV])
        findings_write_csv(findings);
    else if (values[FLAG_JSON])
        write_findings_json(findings, stdout);
    else if (values[FLAG_MARKDOWN])
        write_markdown(findings, stdout);
    else if (values[FLAG_BRIEF])
        findings_print_brief(findings);
    else
        findings_print(findings);
}

static int compare(const struct arguments *arguments) {
    char *const *values = arguments->values;
    struct comparison comparison = {.results.sources = sources_from(arguments)};
    struct error error;
    struct gate_rules rules;
    struct gate gate = {0};
    bool gated = values[FLAG_GATE] || values[FLAG_ACCURACY];
    struct findings findings = {0};
    bool ready = has_one_form(values, &error) && read_rules(values, &rules, &error) &&
                 comparison_load(&comparison, values[FLAG_BASELINE], gated, &error) &&
                 (!gated || check(&gate, &comparison, rules, &error)) &&
                 findings_make(&findings, &comparison, gated ? &gate : NULL, &error);
    if (ready)
        present(&findings, values);
    findings_free(&findings);
    comparison_free(&comparison);
    return !ready ? error_report(&error) : gate_fails(&gate) ? EXIT_FINDING : 0;
}

const struct command compare_command = {
    "compare",
    "FILE...",
    "Rank libraries and hardware; tell crossovers and regressions",
    flags,
    "  fftcompare compare h100.csv epyc.csv --baseline fftw\n"
    "  fftcompare compare old.csv new.csv --fail-on-regression 10\n"
    "  fftcompare compare mine.csv reference --brief\n"
    "  fftcompare compare mine.csv published --claims Cell,8800 --brief\n",
    compare};
