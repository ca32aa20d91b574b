/* Preloaded into both sides of a benchmark. In place, FFTW allocates and frees a scratch block in
 * every execution, and what that costs depends on the state of the process's heap. This keeps the
 * block between executions, so that it costs both sides the same. For glibc, and one thread. */
#include <stdbool.h>
#include <stddef.h>

void *real_memalign(size_t alignment, size_t bytes) __asm__("__libc_memalign");
void real_free(void *block) __asm__("__libc_free");
void *kept_memalign(size_t alignment, size_t bytes) __asm__("memalign");
void kept_free(void *block) __asm__("free");

static struct {
    void *block;
    size_t alignment, bytes;
    bool idle;
} last;

__attribute__((visibility("default"))) void *kept_memalign(size_t alignment, size_t bytes) {
    if (!last.idle || last.alignment != alignment || last.bytes != bytes) {
        if (last.idle)
            real_free(last.block);
        last.block = real_memalign(alignment, bytes);
        last.alignment = alignment;
        last.bytes = bytes;
    }
    last.idle = false;
    return last.block;
}

__attribute__((visibility("default"))) void kept_free(void *block) {
    if (block && block == last.block)
        last.idle = true;
    else
        real_free(block);
}
