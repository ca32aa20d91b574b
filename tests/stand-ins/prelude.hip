/* As much of HIP's language as the kernels use, for a host's C++ compiler. */
#define __HIP__ 1
#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ __thread
#define __syncthreads wait_for_block
#define __builtin_assume(condition)

extern "C" {
extern struct dim3 {
    unsigned x, y, z;
} threadIdx, blockIdx, blockDim, gridDim;
void wait_for_block();
alignas(16) __thread float shared[16384];
}

template <class T> struct alignas(2 * sizeof(T)) Pair {
    T x, y;
    Pair() = default;
    Pair(T both) : x(both), y(both) {}
    Pair(T x, T y) : x(x), y(y) {}
    Pair operator-() const { return {-x, -y}; }
    friend Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
    friend Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
    friend Pair operator*(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }
};
typedef Pair<float> float2;
typedef Pair<double> double2;

template <class T> static T min(T a, T b) { return a < b ? a : b; }
#define fma __builtin_fma
#define __sincosf __builtin_sincosf
#define sincos __builtin_sincos
#define __cosf __builtin_cosf
#define __sinf __builtin_sinf

template <class... A> static void call(void (*kernel)(A...), void **arguments) {
    struct InOrder {
        InOrder(void (*kernel)(A...), A... values) { kernel(values...); }
    };
    InOrder{kernel, *(A *)*arguments++...};
}

template <class... A> static const __SIZE_TYPE__ *sizes_of(void (*)(A...)) {
    static const __SIZE_TYPE__ sizes[] = {sizeof(A)..., 0};
    return sizes;
}

#define EXPORT(kernel)                                                                             \
    extern "C" void call_kernel(void **arguments) { call(kernel, arguments); }                     \
    extern "C" const __SIZE_TYPE__ *argument_sizes() { return sizes_of(kernel); }
