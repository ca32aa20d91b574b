/* Seeded properties of layouts: their grammar, their one spelling, and where numbers lie. */
#include "layout-rules.h"
#include "tap.h"

#include "base/hash.h"
#include "base/text.h"
#include "sweep/guru.h"
#include "sweep/sweep.h"

static uint64_t state = 20261226;
static struct error error;

static int64_t from_one_to(uint64_t most) {
    return 1 + (int64_t)random_below(&state, most);
}

/* The first problem of one item of --size, with a batch of 3 unless it has its own. */
static bool read_problem(const char *size, struct fc_problem *problem) {
    struct axes axes = {0};
    struct sweep sweep;
    axes.lists[AXIS_SIZE] = must(strdup(size));
    axes_read(&axes, "batch=3");
    axes_add_defaults(&axes);
    *error.text = '\0';
    bool read = sweep_expand(&axes, &sweep, &error);
    if (read)
        *problem = sweep.problems[0];
    sweep_free(&sweep);
    axes_free(&axes);
    return read;
}

static void expect_rules(const struct fc_problem *problem) {
    const char *broken = broken_layout_rule(problem);
    if (!EXPECT(!broken))
        printf("# %s: %s\n", problem_phrase(problem).text, broken);
}

static void bench_strings_mean_what_they_do_to_fftw(void) {
    static const char *const samples[][2] = {
        {"ocf1024v16", "c2c single out channels 1024 batch 16"},
        {"ocf1024*16", "c2c single out 1024 batch 16"},
        {"512x512V16", "c2c single out channels 512x512 batch 16"},
        {"ocf1024:16:16*16:1:1", "c2c single out channels 1024 batch 16"},
        {"ocf1024:1:1*16:1024:1024", "c2c single out 1024 batch 16"},
        {"ocf1024*16:512:1024", "c2c single out overlap=50 1024 batch 16"},
        {"/ocb64*2", "c2c-inverse single out planar 64 batch 2"},
        {"orf/64", "r2c single out planar 64 batch 1"},
        {"/64v4", "c2c single out planar-strides=4+1/4+1 64 batch 4"},
        {"ocf1024:2", "c2c single out strides=2/2 1024 batch 1"},
        {"ocf1024:2:1*4", "c2c single out strides=2+2048/1+1024 1024 batch 4"},
        {"orf8:2:3*2", "r2c single out strides=2+16/3+15 8 batch 2"},
        {"irf4:10:5x8:1:1", "r2c single in 4x8 batch 1"},
        {"ocf4:1:8x8:4:1", "c2c single out strides=1x4/8x1 4x8 batch 1"},
        {"ocf8*2x3", "c2c single out 8 batch 6"},
        {"ocf8*2:50:60x3:12:12", "c2c single out strides=1+12+50/1+12+60/3 8 batch 6"},
        {"ocf8*3:12:12x2:50:60", "c2c single out strides=1+12+50/1+12+60/3 8 batch 6"}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct fc_problem problem;
        bool read = read_problem(samples[i][0], &problem);
        if (!EXPECT(read && strcmp(problem_phrase(&problem).text, samples[i][1]) == 0))
            printf("# %s: %s\n", samples[i][0], read ? problem_phrase(&problem).text : error.text);
    }
}

static void channels_and_windows_lie_as_documented(void) {
    struct fc_problem problem = {0};
    EXPECT(read_problem("orf4x6v5", &problem));
    EXPECT(problem.in.stride[0] == 30 && problem.in.stride[1] == 5 && problem.in.distance == 1);
    EXPECT(problem.out.stride[0] == 20 && problem.out.stride[1] == 5 && problem.out.distance == 1);
    EXPECT(read_problem("1000:layout=overlap=87.5", &problem));
    EXPECT(problem.in.distance == 125 && problem.out.distance == 1000);
    EXPECT(read_problem("15:layout=overlap=50", &problem) && problem.in.distance == 8);
    EXPECT(read_problem("8:layout=overlap=99.999", &problem) && problem.in.distance == 1);
}

static void shared_elements_count_once(void) {
    static const struct {
        const char *size;
        uint64_t numbers;
    } samples[] = {{"64*5:16:64", 128}, {"64:3:1*5:48:64", 128}, {"8:1000:8x8*4:4:64", 8 * 20}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct fc_problem problem = {0};
        if (EXPECT(read_problem(samples[i].size, &problem)))
            EXPECT(arrays_of(&problem, &(struct scenario){0}).in_used_bytes ==
                   8 * samples[i].numbers);
    }
}

static bool outputs_meet(const struct guru_dimension *loops, size_t count) {
    bool taken[4096] = {false};
    int64_t numbers = 1;
    for (size_t d = 0; d < count; d++)
        numbers *= loops[d].n;
    for (int64_t number = 0; number < numbers; number++) {
        int64_t at = 0, rest = number;
        for (size_t d = 0; d < count; rest /= loops[d++].n)
            at += rest % loops[d].n * loops[d].out;
        if (taken[at])
            return true;
        taken[at] = true;
    }
    return false;
}

static void strides_are_refused_only_if_outputs_meet(void) {
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        struct guru_dimension all[5];
        size_t rank = (size_t)from_one_to(3), loop_count = (size_t)from_one_to(3) - 1;
        for (size_t d = 0; d < rank + loop_count; d++)
            all[d] = (struct guru_dimension){from_one_to(4), from_one_to(40), from_one_to(40)};
        struct guru guru = {rank, loop_count, all, all + rank, i % 2};
        struct fc_problem problem = {.kind = FC_C2C, .type = FC_F32};
        bool taken = problem_from_guru(&problem, &guru, &error);
        EXPECT(taken != outputs_meet(all, rank + loop_count));
        if (taken)
            expect_rules(&problem);
        accepted += taken;
    }
    EXPECT(accepted > 1000 && accepted < 2900);
}

#define ONE_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[random_below(&state, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void append_tensor(char text[256], int64_t rank) {
    for (int64_t d = 0; d < rank; d++) {
        text_append(text, 256, "%s%s", d ? "x" : "", ONE_OF("1", "2", "3", "4", "5", "8"));
        for (int64_t strides = from_one_to(3); --strides > 0;)
            text_append(text, 256, ":%s",
                        ONE_OF("1", "1", "2", "3", "4", "8", "10", "24", "50", "300", "2^39"));
    }
}

static void any_problem_string_is_sound_or_an_error(void) {
    int accepted = 0;
    for (int i = 0; i < 10000; i++) {
        char text[256] = "";
        text_append(text, sizeof text, "%s", ONE_OF("", "", "/"));
        text_append(text, sizeof text, "%s", ONE_OF("ocf", "icb", "orf", "irf", "orb", "irb"));
        append_tensor(text, from_one_to(3));
        text_append(text, sizeof text, "%s", ONE_OF("*", "v"));
        append_tensor(text, from_one_to(2));
        if (i % 4 == 0)
            text[random_below(&state, strlen(text))] = *ONE_OF("0", "9", ":", "x", "v", "/", "-");
        struct fc_problem problem;
        if (read_problem(text, &problem)) {
            expect_rules(&problem);
            accepted++;
        } else {
            EXPECT(*error.text);
        }
    }
    EXPECT(accepted > 1000);
}

static void every_name_suits_or_says_why_not(void) {
    for (int i = 0; i < 2000; i++) {
        struct fc_problem problem = {.kind = (uint64_t)1 << random_below(&state, 12),
                                     .type = FC_F32,
                                     .in_place = random_below(&state, 2),
                                     .batch = (uint64_t)from_one_to(5),
                                     .rank = (uint64_t)from_one_to(3),
                                     .n = {1, 1, 1}};
        for (uint64_t d = 0; d < problem.rank; d++)
            problem.n[d] = (uint64_t)from_one_to(9);
        const char *name = ONE_OF("channels", "planar", "overlap=50", "overlap=33.333");
        struct layout_spec spec;
        EXPECT(parse_layout(name, &spec, &error));
        bool suits = !layout_objection(&problem, spec.name);
        if (EXPECT(arrange(&problem, &spec, &error) == suits) && suits) {
            EXPECT(strcmp(layout_phrase(&problem).text, name) == 0);
            expect_rules(&problem);
        }
    }
}

int main(void) {
    RUN(bench_strings_mean_what_they_do_to_fftw);
    RUN(channels_and_windows_lie_as_documented);
    RUN(shared_elements_count_once);
    RUN(strides_are_refused_only_if_outputs_meet);
    RUN(any_problem_string_is_sound_or_an_error);
    RUN(every_name_suits_or_says_why_not);
    return tap_done();
}
