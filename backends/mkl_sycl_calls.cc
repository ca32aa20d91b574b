#include <memory>
#include <oneapi/mkl/dft.hpp>
#include <oneapi/mkl/exceptions.hpp>
#include <optional>
#include <sycl/backend/opencl.hpp>

#include "mkl_sycl_calls.h"

struct sycl_plan {
    virtual void submit(uint64_t count) = 0;
    virtual void wait() = 0;
    virtual ~sycl_plan() = default;
};

namespace {

namespace dft = oneapi::mkl::dft;
constexpr auto OPENCL = sycl::backend::opencl;

std::optional<sycl::context> context;

void rethrow(const sycl::exception_list &errors) {
    for (const std::exception_ptr &error : errors)
        std::rethrow_exception(error);
}

template <class Work> int guarded(const char *doing, Work work) {
    try {
        work();
        return FC_OK;
    } catch (const oneapi::mkl::unimplemented &error) {
        return core->fail(FC_UNSUPPORTED, "%s", error.what());
    } catch (const oneapi::mkl::invalid_argument &error) { // such as strides that it cannot take
        return core->fail(FC_UNSUPPORTED, "%s", error.what());
    } catch (const oneapi::mkl::unsupported_device &error) {
        return core->fail(FC_UNSUPPORTED, "%s", error.what());
    } catch (const oneapi::mkl::device_bad_alloc &) {
        return core->fail(FC_NO_MEMORY, "%s: out of device memory", doing);
    } catch (const std::bad_alloc &) {
        return no_host_memory(doing);
    } catch (const std::exception &error) {
        return core->fail(FC_FAILED, "%s: %s", doing, error.what());
    }
}

/* The first is an offset. */
std::vector<int64_t> strides_of(const layout &shape, const side &array) {
    std::vector<int64_t> strides{0};
    strides.insert(strides.end(), array.stride, array.stride + shape.rank);
    return strides;
}

template <class Scalar, dft::domain DOMAIN_OF_SIGNAL> class Plan : public sycl_plan {
    static constexpr auto PRECISION =
        sizeof(Scalar) == 4 ? dft::precision::SINGLE : dft::precision::DOUBLE;
    bool inverse;
    sycl::queue queue;
    sycl::buffer<Scalar> in;
    std::optional<sycl::buffer<Scalar>> out;
    dft::descriptor<PRECISION, DOMAIN_OF_SIGNAL> descriptor;

  public:
    Plan(const layout &shape, cl_command_queue native, cl_mem input, cl_mem output)
        : inverse(shape.inverse), queue(sycl::make_queue<OPENCL>(native, *context, rethrow)),
          in(sycl::make_buffer<OPENCL, Scalar>(input, *context)),
          descriptor(std::vector<int64_t>(shape.n, shape.n + shape.rank)) {
        using key = dft::config_param;
        if (!shape.in_place) {
            out = sycl::make_buffer<OPENCL, Scalar>(output, *context);
            descriptor.set_value(key::PLACEMENT, dft::config_value::NOT_INPLACE);
        }
        if (shape.real && inverse && !shape.in_place)
            descriptor.set_value(key::DESTROY_INPUT, dft::config_value::ALLOW);
        const side &signal = inverse ? shape.out : shape.in;
        const side &spectrum = inverse ? shape.in : shape.out;
        descriptor.set_value(key::NUMBER_OF_TRANSFORMS, shape.batch);
        descriptor.set_value(key::FWD_STRIDES, strides_of(shape, signal));
        descriptor.set_value(key::BWD_STRIDES, strides_of(shape, spectrum));
        descriptor.set_value(key::FWD_DISTANCE, signal.distance);
        descriptor.set_value(key::BWD_DISTANCE, spectrum.distance);
        descriptor.commit(queue);
        queue.wait_and_throw();
    }

    void submit(uint64_t count) override {
        while (count--) {
            if (out)
                inverse ? dft::compute_backward(descriptor, in, *out)
                        : dft::compute_forward(descriptor, in, *out);
            else
                inverse ? dft::compute_backward(descriptor, in)
                        : dft::compute_forward(descriptor, in);
        }
    }

    void wait() override {
        queue.wait_and_throw();
    }
};

template <class Scalar>
sycl_plan *plan_of(const layout &shape, cl_command_queue queue, cl_mem in, cl_mem out) {
    if (shape.real)
        return new Plan<Scalar, dft::domain::REAL>(shape, queue, in, out);
    return new Plan<Scalar, dft::domain::COMPLEX>(shape, queue, in, out);
}

} // namespace

int sycl_open() {
    return guarded("starting SYCL",
                   [] { context = sycl::make_context<OPENCL>(opencl.context, rethrow); });
}

void sycl_close() {
    context.reset();
}

int sycl_plan_make(const layout *shape, cl_command_queue queue, cl_mem in, cl_mem out,
                   sycl_plan **plan) {
    return guarded("planning", [&] {
        *plan =
            (shape->scalar_bytes == 4 ? plan_of<float> : plan_of<double>)(*shape, queue, in, out);
    });
}

int sycl_plan_submit(sycl_plan *plan, uint64_t count) {
    return guarded("transforming", [&] { plan->submit(count); });
}

int sycl_plan_wait(void *plan) {
    return guarded("waiting for the device", [&] { static_cast<sycl_plan *>(plan)->wait(); });
}

void sycl_plan_destroy(sycl_plan *plan) {
    delete plan;
}
