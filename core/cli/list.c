/* fftcompare list: show the backends with their devices and options, and the presets. */
#include "cli/commands.h"

#include "base/text.h"
#include "run/entries/discovery.h"
#include "run/entries/entries.h"
#include "sweep/lists.h"

#include <stdarg.h>

static const struct flag flags[] = {TIMEOUT_FLAG, {NULL, NULL, NULL}};

/* Much of the text is a plugin's. */
PRINTF_LIKE(2) static void print_field(const char *name, const char *format, ...) {
    char line[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_mend(line);
    printf("  %-12s%s\n", name, text_make_printable(line));
}

static void print_mask(const char *name, uint64_t mask, const char *const *names) {
    char line[128] = "";
    for (size_t bit = 0; names[bit]; bit++)
        if (mask >> bit & 1)
            text_append(line, sizeof line, "%s%s", *line ? " " : "", names[bit]);
    print_field(name, "%s", line);
}

static void print_option(const struct option_description *option) {
    static const char *const forms[] = {"TEXT", NULL, "N", "NUMBER", "FILE", "N|all"};
    const char *form = option->type == FC_OPTION_CHOICE
                           ? option->choices
                           : forms[option->type <= FC_OPTION_THREADS ? option->type : 0];
    print_field("option", "%s=%s: %s%s%s%s", option->key, form, option->help,
                *option->fallback ? " [" : "", option->fallback, *option->fallback ? "]" : "");
}

static void print_entry(struct entry *entry) {
    const struct description *description = &entry->description;
    bool usable = !entry->unavailable && !entry->fault_pending;
    text_mend(entry->name);
    printf("%s%s%s\n", text_make_printable(entry->name), *description->summary ? ": " : "",
           description->summary);
    if (usable)
        print_field("library", "%s", description->library);
    else
        print_field("unavailable", "%s", entry->failure.message);
    if (!*description->name)
        return;
    print_mask("kinds", description->kinds, kind_names);
    print_mask("precisions", description->types, precision_names);
    print_mask("ranks", description->ranks, (const char *const[]){"1", "2", "3", NULL});
    for (size_t i = 0; usable && i < description->device_count && i < MAX_DEVICES; i++) {
        if (description->on_host)
            print_field("host", "%s", description->device.name);
        else
            print_field("device", "%zu: %s", i, description->device_names[i]);
    }
    if (*description->device.driver)
        print_field("driver", "%s", description->device.driver);
    for (size_t i = 0; i < description->option_count; i++)
        print_option(&description->options[i]);
    for (enum core_option i = 0; i < CORE_OPTION_COUNT; i++)
        if (core_option_applies(i, description))
            print_field("option", "%s=%s: %s", core_options[i].key, core_options[i].form,
                        core_options[i].help);
    print_field("file", "%s", entry->path);
}

static void print_scripts(void) {
    struct plugin_files files = plugin_files_read();
    for (struct plugin_file *file = files.all; file < files.all + files.count; file++)
        if (runs_only_when_named(file))
            printf("%s: in Python, so it runs only when named; try 'fftcompare list %s'\n",
                   text_make_printable(file->name), file->name);
    plugin_files_free(&files);
}

static int list(const struct arguments *arguments) {
    struct entries entries = {0};
    struct error error;
    double timeout;
    handle_interruptions("");
    const char *named = arguments->operand_count ? arguments->operands[0] : NULL;
    bool opened =
        (arguments->operand_count < 2 || FAIL(&error, "separate the backends with commas")) &&
        flag_positive(flags, arguments->values[0], DEFAULT_TIMEOUT, &timeout, &error) &&
        entries_open(named, timeout, 1, &(struct ranks_wish){0}, &entries, &error);
    for (size_t i = 0; opened && i < entries.count; i++) {
        print_entry(entries.all[i]);
        putchar('\n');
    }
    entries_free(&entries);
    if (!opened)
        return error_report(&error);
    if (named)
        return 0;
    print_scripts();
    puts("\nPresets:");
    for (const struct preset *preset = presets; preset->name; preset++)
        print_field(preset->name, "%s", preset->axes);
    return 0;
}

const struct command list_command = {
    "list",
    "[BACKENDS]",
    "Show the backends with their devices and options, and the presets",
    flags,
    "  fftcompare list\n  fftcompare list scipy,torch:python=venv/bin/python\n",
    list};
