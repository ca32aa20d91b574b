/* With MAJOR, a module that uses that version of cuFFT. Without it, a program that has two. */
#include <cufft.h>

cufftResult plan_11(void), plan_12(void), execute_11(void), execute_12(void);

#ifdef MAJOR
#define JOINED(name, major) name##major
#define OWN(name, major) JOINED(name, major)

static cufftHandle handle;

cufftResult OWN(plan_, MAJOR)(void) {
    return cufftPlan1d(&handle, MAJOR, CUFFT_C2C, 1);
}

cufftResult OWN(execute_, MAJOR)(void) {
    static cufftComplex in[MAJOR], out[MAJOR];
    return cufftExecC2C(handle, in, out, CUFFT_FORWARD);
}
#else
int main(void) {
    return plan_11() || plan_12() || execute_11() || execute_12();
}
#endif
