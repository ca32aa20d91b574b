#include "cli/flags.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Flags are matched whole: an abbreviation that worked today would break when a flag is added. */
static const struct flag *find_flag(const struct command *command, const char *word,
                                    struct error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    struct suggestion suggestion = {.typed = name};
    for (const struct flag *flag = command->flags; flag->name; flag++) {
        if (strcmp(name, flag->name) == 0)
            return flag;
        suggestion_offer(&suggestion, flag->name);
    }
    error_set(error, "unknown flag '%s'%s; see 'fftcompare %s --help'", name, suggestion.hint,
              command->name);
    return NULL;
}

static bool store(const struct flag *flag, const char *value, char **slot, struct error *error) {
    char *earlier = *slot;
    bool again = earlier && flag->value, is_list = again && strcmp(flag->value, "LIST") == 0;
    if (again && !is_list && !strstr(flag->value, "..."))
        return FAIL(error, "%s is given twice", flag->name);
    *slot =
        again ? text_format("%s%c%s", earlier, is_list ? ',' : '\n', value) : must(strdup(value));
    free(earlier);
    return true;
}

bool arguments_parse(const struct command *command, char **words, struct arguments *arguments,
                     struct error *error) {
    *arguments = (struct arguments){0};
    for (bool flags_ended = false; *words; words++) {
        char *word = *words;
        if (flags_ended || word[0] != '-' || !word[1]) {
            if (!command->operands)
                return FAIL(error, "unexpected argument '%s'; quote a list that has spaces", word);
            arguments->operands =
                grow(arguments->operands, arguments->operand_count, sizeof(char *));
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            arguments->help = true;
        } else {
            const struct flag *flag = find_flag(command, word, error);
            if (!flag)
                return false;
            const char *equals = strchr(word, '=');
            if (!flag->value && equals)
                return FAIL(error, "%s takes no value", flag->name);
            if (flag->value && !equals && (!words[1] || strncmp(words[1], "--", 2) == 0))
                return FAIL(error, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
            const char *value = equals ? equals + 1 : flag->value ? *++words : "";
            if (!store(flag, value, &arguments->values[flag - command->flags], error))
                return false;
        }
    }
    return true;
}

void arguments_free(struct arguments *arguments) {
    for (size_t i = 0; i < MAX_FLAGS; i++)
        free(arguments->values[i]);
    free(arguments->operands);
}

char **arguments_words(const struct arguments *arguments) {
    char **words = allocate(arguments->operand_count + 1, sizeof *words);
    for (size_t i = 0; i < arguments->operand_count; i++)
        words[i] = arguments->operands[i];
    return words;
}

bool flag_positive(const struct flag *flag, const char *given, const char *fallback, double *value,
                   struct error *error) {
    const char *text = given ? given : fallback;
    return (text_to_number(text, value) && *value > 0) ||
           FAIL(error, "%s '%s' should be a number above 0, such as %s", flag->name, text,
                fallback);
}

void command_print_help(const struct command *command, FILE *to) {
    fprintf(to, "Usage: fftcompare %s%s%s%s\n%s.\n", command->name,
            command->flags->name ? " [OPTION...]" : "", command->operands ? " " : "",
            command->operands ? command->operands : "", command->summary);
    if (command->flags->name)
        fputs("\nOptions:\n", to);
    for (const struct flag *flag = command->flags; flag->name; flag++) {
        char left[64];
        snprintf(left, sizeof left, "%s %s", flag->name, flag->value ? flag->value : "");
        fprintf(to, "  %-23s %s\n", left, flag->help);
    }
    fprintf(to, "\nExamples:\n%s", command->examples);
}

/* The flags of every command that reads results, first in its table. */

struct sources sources_from(const struct arguments *arguments) {
    return (struct sources){.paths = arguments->operands,
                            .count = arguments->operand_count,
                            .where = arguments->values[SOURCE_FLAG_WHERE],
                            .claims = arguments->values[SOURCE_FLAG_CLAIMS]};
}
