/* What the kernels of the stages share: the common ground of CUDA C, HIP and OpenCL C. The other
 * .cl files follow this one. They are compiled at run time for one `struct variant`, whose members
 * variant.c defines as macros in capitals.
 * Memory bandwidth bounds them, so each thread issues all its loads before it uses the first, and
 * neighbouring threads touch neighbouring vectors of up to 16 bytes. */

#if defined __CUDACC__ || defined __HIP__
typedef unsigned long long u64;
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS)
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define SHARED __shared__
#define RESTRICT __restrict__
#define ALIGNED(bytes) __align__(bytes)
#define THREAD threadIdx.x
#define BLOCK ((u64)blockIdx.x)
#define BARRIER() __syncthreads()
#else
typedef ulong u64;
#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1)))
#define FUNCTION static inline
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local
#define RESTRICT restrict
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define THREAD ((unsigned)get_local_id(0))
#define BLOCK ((u64)get_group_id(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#if FLOAT_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#endif

/* `stored` is a floating-point scalar in memory, and `real` is what arithmetic is done in. */
#if FLOAT_BYTES == 8
typedef double real;
#else
typedef float real;
#endif

#if FLOAT_BYTES != 2
typedef real stored;
#define widen(value) (value)
#define narrow(value) (value)
#else
typedef unsigned short stored;

FUNCTION real widen(stored bits) {
#ifdef __CUDACC__
    real value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#elif defined __HIP__
    return __builtin_bit_cast(_Float16, bits);
#else
    return vload_half(0, (const half *)&bits);
#endif
}

FUNCTION stored narrow(real value) {
    stored bits;
#ifdef __CUDACC__
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#elif defined __HIP__
    bits = __builtin_bit_cast(stored, (_Float16)value);
#else
    vstore_half_rte(value, 0, (half *)&bits);
#endif
    return bits;
}
#endif

typedef struct ALIGNED(WIDTH * FLOAT_BYTES) {
    stored at[WIDTH];
} vector;
