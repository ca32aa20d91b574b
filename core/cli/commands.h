/* The commands, each of which is defined in the file of its name. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/flags.h"

extern const struct command run_command;
extern const struct command advise_command;
extern const struct command apply_command;
extern const struct command check_command;
extern const struct command compare_command;
extern const struct command list_command;
extern const struct command merge_command;
extern const struct command record_command;
extern const struct command report_command;
extern const struct command table_command;

#endif
