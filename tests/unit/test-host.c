/* The host device's kernels. */
#include "tap.h"

#include "base/hash.h"
#include "measure/plugin/host_kernels.h"

#include <math.h>

static void kernels_are_right_on_several_threads(void) {
    enum { SCALARS = 6 * 100003 };
    static int16_t narrow[SCALARS];
    static float wide[SCALARS];
    for (size_t i = 0; i < SCALARS; i++)
        narrow[i] = (int16_t)random_at(1, i);
    host_kernel(&(struct fc_kernel){0, FC_CONVERT, FC_I16, FC_F32, 1, SCALARS, SCALARS, 0.5, narrow,
                                    .out = wide},
                4);
    for (uint64_t rows = 1; rows <= 3; rows += 2) {
        struct fc_power_f32 got[3];
        uint64_t bins = SCALARS / 2 / rows;
        host_kernel(
            &(struct fc_kernel){0, FC_POWER, FC_F32, FC_F32, rows, bins, 0, 1, wide, .out = got},
            3);
        for (uint64_t row = 0; row < rows; row++) {
            struct fc_power_f64 right = {0};
            for (uint64_t bin = 0; bin < bins; bin++) {
                const int16_t *x = narrow + 2 * (row * bins + bin);
                double power = ((double)x[0] * x[0] + (double)x[1] * x[1]) / 4;
                right.sum += power;
                if (power > right.peak)
                    right = (struct fc_power_f64){right.sum, power, bin};
            }
            EXPECT(fabs(got[row].sum / right.sum - 1) < 2e-7 &&
                   fabs(got[row].peak / right.peak - 1) < 2e-7);
            EXPECT(got[row].bin == right.bin);
        }
    }
}

int main(void) {
    RUN(kernels_are_right_on_several_threads);
    return tap_done();
}
