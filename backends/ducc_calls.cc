#include "ducc_calls.h"

#include <ducc0/fft/fft.h>

/* ducc has no library to link: a program compiles the parts that it uses. clang-tidy would take a
 * minute to read them. */
#ifndef __clang_analyzer__
#include <ducc0/fft/fftnd_impl.h>
#include <ducc0/infra/mav.cc>
#include <ducc0/infra/string_utils.cc>
#include <ducc0/infra/threading.cc>
#endif

#include <cstring>
#include <numeric>

namespace {

using Plan = std::function<void(size_t count)>;
using Shape = ducc0::fmav_info::shape_t;

template <typename Once> Plan repeated(Once once) {
    return [once](size_t count) {
        while (count--)
            once();
    };
}

template <typename Element>
ducc0::vfmav<Element> view(const ducc_problem &problem, const ducc_array &array) {
    return {static_cast<Element *>(array.data),
            Shape(array.shape, array.shape + problem.dimensions),
            ducc0::fmav_info::stride_t(array.stride, array.stride + problem.dimensions)};
}

/* The functions on arrays, which vectorise across rows and find their plans in a cache. */
template <typename T> Plan plan_arrays(const ducc_problem &p) {
    Shape axes(p.rank);
    std::iota(axes.begin(), axes.end(), p.dimensions - p.rank);
    auto in = view<T>(p, p.in), out = view<T>(p, p.out);
    auto bins_in = view<std::complex<T>>(p, p.in), bins_out = view<std::complex<T>>(p, p.out);
    switch (p.family) {
    case DUCC_C2C:
        return repeated([=] { ducc0::c2c<T>(bins_in, bins_out, axes, p.forward, 1, p.threads); });
    case DUCC_R2C:
        return repeated([=] { ducc0::r2c<T>(in, bins_out, axes, true, 1, p.threads); });
    case DUCC_C2R:
        return repeated([=] { ducc0::c2r_mut<T>(bins_in, out, axes, false, 1, p.threads); });
    case DUCC_DCT:
        return repeated([=] { ducc0::dct<T>(in, out, axes, p.type, 1, false, p.threads); });
    default:
        return repeated([=] { ducc0::dst<T>(in, out, axes, p.type, 1, false, p.threads); });
    }
}

size_t row_count(const ducc_problem &p) {
    return std::accumulate(p.in.shape, p.in.shape + p.dimensions - 1, size_t{1},
                           std::multiplies<>());
}

template <typename Element>
Element *row_at(const ducc_problem &p, const ducc_array &array, size_t row) {
    auto *start = static_cast<Element *>(array.data);
    if (p.dimensions < 3)
        return start + ptrdiff_t(row) * array.stride[0];
    return start + ptrdiff_t(row / array.shape[1]) * array.stride[0] +
           ptrdiff_t(row % array.shape[1]) * array.stride[1];
}

/* The functions above copy a row to the output and transform it there, as these do. But they
 * allocate on each call, and plan again if the plan is too large for their cache. Threads share out
 * the rows, or else work on the only one. */
template <typename In, typename Out, typename Scratch, typename Transform>
Plan each_row(const ducc_problem &p, size_t scratch_length, Transform transform) {
    size_t rows = row_count(p), parts = std::min(rows, p.threads);
    auto scratch = std::make_shared<std::vector<ducc0::aligned_array<Scratch>>>();
    while (scratch->size() < parts)
        scratch->emplace_back(scratch_length);
    auto do_part = [=](size_t part) {
        for (size_t row = rows * part / parts; row < rows * (part + 1) / parts; row++)
            transform(row_at<In>(p, p.in, row), row_at<Out>(p, p.out, row), (*scratch)[part].data(),
                      parts > 1 ? 1 : p.threads);
    };
    return repeated([=] {
        if (parts == 1)
            do_part(0);
        else
            ducc0::execParallel(parts, [&](size_t part) { do_part(part); });
    });
}

template <typename T> Plan plan_complex_rows(const ducc_problem &p) {
    using Bin = ducc0::Cmplx<T>;
    size_t n = p.in.shape[p.dimensions - 1];
    ducc0::pocketfft_c<T> plan(n, true);
    return each_row<Bin, Bin, Bin>(p, plan.bufsize(),
                                   [=](Bin *in, Bin *out, Bin *scratch, size_t threads) {
                                       if (in != out)
                                           std::copy_n(in, n, out);
                                       plan.exec_copyback(out, scratch, T(1), p.forward, threads);
                                   });
}

/* The plan's spectrum lacks the imaginary parts that are always zero. */
template <typename T> Plan plan_real_rows(const ducc_problem &p) {
    using Bin = ducc0::Cmplx<T>;
    size_t n = (p.forward ? p.in : p.out).shape[p.dimensions - 1];
    ducc0::pocketfft_r<T> plan(n, true);
    if (!p.forward)
        return each_row<Bin, T, T>(p, plan.bufsize(),
                                   [=](Bin *bins, T *out, T *scratch, size_t threads) {
                                       const T *in = &bins->r;
                                       out[0] = in[0];
                                       std::memmove(out + 1, in + 2, (n - 1) * sizeof(T));
                                       plan.exec_copyback(out, scratch, T(1), false, threads);
                                   });
    return each_row<T, Bin, T>(p, plan.bufsize(),
                               [=](T *in, Bin *bins, T *scratch, size_t threads) {
                                   T *out = &bins->r;
                                   if (in != out)
                                       std::copy_n(in, n, out);
                                   const T *spectrum = plan.exec(out, scratch, T(1), true, threads);
                                   std::memmove(out + 2, spectrum + 1, (n - 1) * sizeof(T));
                                   out[0] = spectrum[0];
                                   out[1] = 0;
                                   if (n % 2 == 0)
                                       out[n + 1] = 0;
                               });
}

/* ducc0::c2c treats such a row as a matrix, which is faster than its plan for a row. */
bool is_split(size_t n) {
    return n >= 1 << 17 && n / ducc0::detail_fft::util1d::prime_factors(n).back() >= 16;
}

template <typename T> Plan plan_for(const ducc_problem &p) {
    if (!p.by_rows)
        return plan_arrays<T>(p);
    if (p.family == DUCC_C2C)
        return plan_complex_rows<T>(p);
    return plan_real_rows<T>(p);
}

std::string reason;

template <typename Work> ducc_outcome guarded(Work work) {
    try {
        work();
        return DUCC_DONE;
    } catch (const std::bad_alloc &) {
        return DUCC_NO_MEMORY;
    } catch (const std::exception &error) {
        reason = error.what();
        return DUCC_FAILED;
    }
}

} // namespace

const char ducc_build[] =
#if defined DUCC0_NO_SIMD
    "none"
#elif defined __AVX512F__
    "avx512"
#elif defined __AVX2__
    "avx2"
#elif defined __AVX__
    "avx"
#elif defined __SSE2__
    "sse2"
#elif defined __ARM_NEON
    "neon"
#else
    "generic"
#endif
#ifndef __OPTIMIZE__
    "-unoptimised"
#endif
    ;

bool ducc_has_rows(const ducc_problem *problem) {
    const ducc_problem &p = *problem;
    size_t last = p.dimensions - 1;
    if (p.rank > 1 || p.in.stride[last] != 1 || p.out.stride[last] != 1)
        return false;
    return p.family == DUCC_C2C ? !is_split(p.in.shape[last])
                                : p.family == DUCC_R2C || p.family == DUCC_C2R;
}

ducc_outcome ducc_start_threads(size_t threads) {
    return guarded([=] { ducc0::resize_thread_pool(threads); });
}

ducc_outcome ducc_plan(const ducc_problem *problem, void **plan) {
    return guarded([=] {
        *plan = new Plan(problem->single ? plan_for<float>(*problem) : plan_for<double>(*problem));
    });
}

ducc_outcome ducc_execute(void *plan, size_t count) {
    return guarded([=] { (*static_cast<Plan *>(plan))(count); });
}

void ducc_destroy(void *plan) {
    delete static_cast<Plan *>(plan);
}

const char *ducc_reason(void) {
    return reason.c_str();
}
