/* A flush of an inaccessible page faults as a read does. */
#ifndef TESTS_PLUGINS_FLUSHES_H
#define TESTS_PLUGINS_FLUSHES_H

#include <signal.h>
#include <stdbool.h>
#include <string.h>

static inline bool is_flush(const ucontext_t *context) {
#if defined __x86_64__
    const unsigned char *code;
    memcpy(&code, &context->uc_mcontext.gregs[REG_RIP], sizeof code);
    while (*code == 0x66 || (*code & 0xf0) == 0x40) /* prefixes */
        code++;
    return code[0] == 0x0f && code[1] == 0xae;
#else
    return context;
#endif
}

#endif
