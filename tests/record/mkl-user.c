/* A program to be recorded, on oneMKL's own interface. */
#include <mkl_dfti.h>
#include <stdlib.h>

long dfti_commit_descriptor_external(DFTI_DESCRIPTOR_HANDLE *descriptor);
long dfti_compute_forward_z(DFTI_DESCRIPTOR_HANDLE *descriptor, void *data);
void *fftw_plan_dft_1d(int n, void *in, void *out, int sign, unsigned flags);
void fftw_execute(void *plan);

static _Alignas(64) double a[1024], b[1024], c[1024], d[1024];

#define TIMES(count, call)                                                                         \
    for (int i = 0; i < (count); i++)                                                              \
        if ((call) != DFTI_NO_ERROR)                                                               \
    abort()
#define SET(parameter, value) TIMES(1, DftiSetValue(plan, parameter, value))

static DFTI_DESCRIPTOR_HANDLE line(enum DFTI_CONFIG_VALUE precision, MKL_LONG n) {
    DFTI_DESCRIPTOR_HANDLE plan;
    TIMES(1, DftiCreateDescriptor(&plan, precision, DFTI_COMPLEX, 1, n));
    return plan;
}

static void batch_and_plane(void) {
    DFTI_DESCRIPTOR_HANDLE plan = line(DFTI_DOUBLE, 64);
    SET(DFTI_NUMBER_OF_TRANSFORMS, 3L);
    SET(DFTI_INPUT_DISTANCE, 64L);
    TIMES(1, DftiCommitDescriptor(plan));
    TIMES(1, DftiComputeForward(plan, a));
    TIMES(2, DftiComputeBackward(plan, a));

    MKL_LONG lengths[] = {6, 10}, signal[] = {0, 10, 1}, spectrum[] = {0, 6, 1};
    DftiCreateDescriptor(&plan, DFTI_SINGLE, DFTI_REAL, 2, lengths);
    SET(DFTI_PLACEMENT, DFTI_NOT_INPLACE);
    SET(DFTI_CONJUGATE_EVEN_STORAGE, DFTI_COMPLEX_COMPLEX);
    SET(DFTI_INPUT_STRIDES, signal);
    SET(DFTI_OUTPUT_STRIDES, spectrum);
    TIMES(1, DftiCommitDescriptor(plan));
    TIMES(3, DftiComputeForward(plan, a, b));
}

static void channels_and_planar(void) {
    DFTI_DESCRIPTOR_HANDLE plan = line(DFTI_SINGLE, 16);
    MKL_LONG strides[] = {0, 4};
    SET(DFTI_PLACEMENT, DFTI_NOT_INPLACE);
    SET(DFTI_NUMBER_OF_TRANSFORMS, 4L);
    SET(DFTI_INPUT_STRIDES, strides);
    SET(DFTI_OUTPUT_STRIDES, strides);
    SET(DFTI_INPUT_DISTANCE, 1L);
    SET(DFTI_OUTPUT_DISTANCE, 1L);
    TIMES(1, DftiCommitDescriptor(plan));
    TIMES(4, DftiComputeForward(plan, a, b));

    plan = line(DFTI_DOUBLE, 32);
    SET(DFTI_PLACEMENT, DFTI_NOT_INPLACE);
    SET(DFTI_COMPLEX_STORAGE, DFTI_REAL_REAL);
    TIMES(1, DftiCommitDescriptor(plan));
    TIMES(5, DftiComputeForward(plan, a, b, c, d));
}

int main(void) {
    batch_and_plane();
    channels_and_planar();
    DFTI_DESCRIPTOR_HANDLE from_fortran = line(DFTI_DOUBLE, 12);
    TIMES(1, dfti_commit_descriptor_external(&from_fortran));
    TIMES(6, dfti_compute_forward_z(&from_fortran, a));
    void *wrapped = fftw_plan_dft_1d(9, a, b, -1, 0);
    for (int i = 0; i < 7; i++)
        fftw_execute(wrapped);
    return 0;
}
