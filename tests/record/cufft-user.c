/* A program to be recorded, with the stand-in for cuFFT. */
#include <cufftXt.h>

static char here, there;
static void *const a = &here, *const b = &there;

/* As PyTorch does it. `embedded` makes the strides count. */
static void run_extended(int times, long long *embedded, cudaDataType in, cudaDataType out,
                         cudaDataType complex) {
    cufftHandle plan;
    cufftCreate(&plan);
    cufftXtMakePlanMany(plan, 1, &(long long){128}, embedded, 8, 1, in, embedded, 1, 65, out, 8,
                        NULL, complex);
    while (times-- > 0)
        cufftXtExec(plan, a, b, CUFFT_FORWARD);
    cufftDestroy(plan);
}

int main(void) {
    cufftHandle plan;
    cufftPlan1d(&plan, 1024, CUFFT_C2C, 16);
    cufftExecC2C(plan, a, b, CUFFT_FORWARD);
    cufftExecC2C(plan, a, a, CUFFT_INVERSE);
    cufftExecC2C(plan, b, b, CUFFT_INVERSE);
    if (cufftExecC2C(plan, NULL, b, CUFFT_FORWARD) != CUFFT_INVALID_VALUE)
        return 1;
    cufftPlan3d(&plan, 4, 6, 10, CUFFT_D2Z);
    for (int i = 0; i < 3; i++)
        cufftExecD2Z(plan, a, a);
    int n = 30;
    cufftPlanMany(&plan, 1, &n, &n, 5, 1, &n, 5, 1, CUFFT_C2R, 5);
    for (int i = 0; i < 4; i++)
        cufftExecC2R(plan, a, b);
    /* Half an embedding counts for nothing. */
    cufftPlanMany(&plan, 1, &(int){50}, &(int){50}, 2, 1, NULL, 2, 1, CUFFT_C2C, 2);
    cufftExecC2C(plan, a, b, CUFFT_FORWARD);
    run_extended(5, NULL, CUDA_C_16F, CUDA_C_16F, CUDA_C_16F);
    run_extended(6, &(long long){128}, CUDA_R_32F, CUDA_C_32F, CUDA_C_32F);
    run_extended(7, NULL, CUDA_C_64F, CUDA_R_64F, CUDA_C_64F);
    run_extended(8, NULL, CUDA_R_16BF, CUDA_C_16BF, CUDA_C_16BF);
    cufftCreate(&plan);
    return cufftXtExec(plan, a, b, CUFFT_FORWARD) != CUFFT_SUCCESS;
}
