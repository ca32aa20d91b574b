#include "base/text.h"
#include "cli/commands.h"
#include "measure/rank.h"
#include "measure/worker.h"
#include "protocol/lines.h"
#include "system/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const struct command *const commands[] = {
    &run_command,    &list_command,   &check_command, &compare_command,
    &table_command,  &report_command, &merge_command, &advise_command,
    &record_command, &apply_command,  NULL,
};

static void print_overview(void) {
    puts("fftcompare measures FFT libraries side by side, and verifies every result.\n\nCommands:");
    for (size_t i = 0; commands[i]; i++)
        printf("  %-8s %s\n", commands[i]->name, commands[i]->summary);
    puts("\n'run' is the default. Each command has --help; --version gives the version.\n");
}

static const struct command *find_command(const char *word, struct error *error) {
    const char *names[sizeof commands / sizeof(void *)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    int place = text_choose(word, names, "command", error);
    return place < 0 ? NULL : commands[place];
}

static int dispatch(char **words) {
    if (*words && strcmp(*words, "--version") == 0) {
        puts(PACKAGE_STRING);
        return 0;
    }
    struct error error;
    bool named = *words && **words != '-';
    const struct command *command = find_command(named ? *words++ : "run", &error);
    if (!command)
        return error_report(&error);

    struct arguments arguments;
    int status = 0;
    if (!arguments_parse(command, words, &arguments, &error)) {
        status = error_report(&error);
    } else if (arguments.help) {
        if (!named)
            print_overview();
        command_print_help(command, stdout);
    } else {
        status = command->run(&arguments);
    }
    arguments_free(&arguments);
    return status;
}

/* The next file to be opened would take a closed one's number, and get what is meant for that.
 * Input and output get stand-ins that fail, since results must not vanish without a word. */
static void fill_closed_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open(descriptor == STDOUT_FILENO ? "/" : "/dev/null",
                 descriptor == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
}

int main(int argc, char **argv) {
    started_as = argc > 0 ? argv[0] : "";
    if (argc == 2 && strcmp(argv[1], WORKER_ARGUMENT) == 0)
        return worker_main();
    if (argc == 5 && strcmp(argv[1], RANK_ARGUMENT) == 0)
        return rank_main(argv + 2);
    fill_closed_descriptors();
    int status = dispatch(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say("cannot write to standard output: %s", strerror(errno));
        return EXIT_USAGE;
    }
    return status;
}
