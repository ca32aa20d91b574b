/* cuFFT's interface without a GPU. It computes nothing, and as a library may, it builds some of its
 * functions on others. */
#include <cufftXt.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

cufftResult cufftCreate(cufftHandle *handle) {
    *handle = 1;
    return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle plan) {
    return CUFFT_SUCCESS;
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t *workSize) {
#ifdef MAJOR
    if (nx != MAJOR)
        return CUFFT_INVALID_SIZE;
#endif
    return CUFFT_SUCCESS;
}

cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch) {
    cufftCreate(plan);
    return cufftMakePlan1d(*plan, nx, type, batch, NULL);
}

cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type) {
    return cufftCreate(plan);
}

cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *inembed, int istride, int idist,
                          int *onembed, int ostride, int odist, cufftType type, int batch) {
    return cufftCreate(plan);
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType inputtype,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType outputtype, long long batch, size_t *workSize,
                                cudaDataType executiontype) {
    return CUFFT_SUCCESS;
}

cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) {
    return input ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *idata, cufftComplex *odata,
                         int direction) {
    return cufftXtExec(plan, idata, odata, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *idata, cufftDoubleComplex *odata) {
    return CUFFT_SUCCESS;
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *idata, cufftReal *odata) {
    return CUFFT_SUCCESS;
}
// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
