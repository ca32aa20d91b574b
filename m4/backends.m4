# FC_BACKENDS
# Looks for the optional libraries and decides which plugins are built.
AC_DEFUN([FC_BACKENDS], [
AC_ARG_VAR([CUDA_HOME], [where the CUDA toolkit is])
AC_ARG_VAR([ROCM_PATH], [where ROCm is])
AC_ARG_VAR([MKLROOT], [where oneMKL is])
AC_ARG_VAR([IPPROOT], [where Intel IPP is])
fc_nvcc=$(command -v nvcc) && fc_nvcc=$(realpath "$fc_nvcc")

FC_LIBRARY([cuda], [the CUDA toolkit], [cufftXt.h], [cufftXtExec(0, 0, 0, 0)],
    ["-lcufft -lnvrtc -lcudart"],
    [the CUDA toolkit (nvidia-cuda-toolkit)],
    [$CUDA_HOME $CUDA_PATH ${CONDA_PREFIX:+$CONDA_PREFIX/targets/*-linux} ${fc_nvcc%/bin/nvcc}
     /usr/local/cuda $(ls -dvr /usr/local/cuda-* 2>/dev/null) /opt/cuda])
FC_LIBRARY([cufftdx], [cuFFTDx], [cufftdx.hpp], [], [], [cuFFTDx (tools/fetch-libraries)])
FC_LIBRARY([hip], [HIP], [hip/hiprtc.h], [hiprtcVersion(0, 0)],
    ["-lamdhip64 -lhiprtc" -lamdhip64], [HIP (libamdhip64-dev, or set ROCM_PATH)],
    [$ROCM_PATH /opt/rocm], [-D__HIP_PLATFORM_AMD__])
# That call came with ROCm 6.0, before which an r2c transform could overwrite its input.
FC_LIBRARY([rocfft], [rocFFT], [rocfft/rocfft.h], [rocfft_field_create(0)], [-lrocfft],
    [rocFFT from ROCm 6 or later (librocfft-dev)], [$ROCM_PATH /opt/rocm])
FC_LIBRARY([opencl], [OpenCL], [CL/cl.h], [clFinish(0)], [-lOpenCL],
    [ocl-icd-opencl-dev], [], [-DCL_TARGET_OPENCL_VERSION=120])
FC_LIBRARY([clfft], [clFFT], [clFFT.h], [clfftTeardown()], [-lclFFT],
    [libclfft-dev], [], [$OPENCL_CPPFLAGS], [$OPENCL_LIBS])
FC_LIBRARY([vkfft], [VkFFT], [vkFFT.h], [], [], [libvkfft-dev])
FC_LIBRARY([vulkan], [Vulkan], [vulkan/vulkan.h], [vkWaitSemaphores(0, 0, 0)], [-lvulkan],
    [libvulkan-dev])
# Its archives have been merged from release to release. The first line is for shared libraries.
fc_spirv="-lSPIRV-Tools-opt -lSPIRV-Tools -lstdc++ -lm"
FC_LIBRARY([glslang], [glslang], [glslang/Include/glslang_c_interface.h],
    [(glslang_program_SPIRV_generate(0, GLSLANG_STAGE_COMPUTE), glslang_initialize_process())],
    ["-lglslang -lSPIRV" "-lglslang $fc_spirv"
     "-lglslang -lSPIRV -lMachineIndependent -lOSDependent -lGenericCodeGen $fc_spirv"
     "-lglslang -lSPIRV -lMachineIndependent -lOSDependent -lGenericCodeGen -lOGLCompiler $fc_spirv"],
    [glslang-dev with spirv-tools])
FC_LIBRARY([fftw], [FFTW], [fftw3.h], [fftw_init_threads() + fftwf_init_threads()],
    ["-lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f"
     "-lfftw3_omp -lfftw3f_omp -lfftw3 -lfftw3f"],
    [libfftw3-dev])
# FFTW is under the GPL, so a wheel neither holds nor links it. Its plugin opens the machine's own.
AS_IF([test "$with_installer" = wheel],
    [FFTW_CPPFLAGS="$FFTW_CPPFLAGS -DFFTW_NOT_LINKED" FFTW_LIBS="$fc_rpath\$(PIP_RPATH)"])
FC_LIBRARY([mkl], [oneMKL], [mkl_dfti.h], [DftiFreeDescriptor(0)], [-lmkl_rt],
    [oneMKL (libmkl-dev, or set MKLROOT)], [$MKLROOT $CONDA_PREFIX /opt/intel/oneapi/mkl/latest])
FC_LIBRARY([ipp], [Intel IPP], [ipp.h], [!ippsGetLibVersion() + !ippiGetLibVersion()],
    ["-lippi -lipps -lippcore"], [Intel IPP (tools/fetch-libraries)],
    [$IPPROOT $CONDA_PREFIX /opt/intel/oneapi/ipp/latest])
FC_DUCC
FC_MKL_SYCL
FC_LIBRARY([kissfft], [KissFFT], [kiss_fftndr.h], [!kiss_fftndr_alloc(0, 0, 0, 0, 0)],
    [-lkissfft-float], [libkissfft-dev])
FC_LIBRARY([gsl], [GSL], [gsl/gsl_fft_complex.h], [!gsl_fft_complex_wavetable_alloc(1)],
    ["-lgsl -lgslcblas"], [libgsl-dev])
FC_LIBRARY([ffmpeg], [FFmpeg's libavutil], [libavutil/tx.h],
    [av_tx_init(0, 0, AV_TX_FLOAT_RDFT, 0, 0, 0, 0)], [-lavutil],
    [libavutil-dev (FFmpeg 5.1 or later)])
FC_MPI

# VkFFT calls the driver's library, for which the toolkit has a stand-in to link against.
AC_SUBST([CUDA_DRIVER_LIBS], ["${fc_libdir_cuda:+-L$fc_libdir_cuda/stubs} -lcuda"])
# Its kernels in half precision include one of the toolkit's headers, by its full path.
AS_CASE([$fc_place_cuda], [system], [CUDA_ROOT=/usr], [CUDA_ROOT=$fc_place_cuda])
AC_SUBST([CUDA_ROOT])

# fc_folder_of HEADER CPPFLAGS
fc_folder_of() {
    echo "@%:@include <$[]1>" | $CC $[]2 $CPPFLAGS -M -MG -x c - 2>/dev/null |
        tr ' ' '\n' | sed -n "s|/$[]1\$||p" | head -n 1 |
        while read -r fc_folder; do fc_path "$fc_folder"; done
}

# cuFFTDx is compiled at run time, so its plugin has to know where the headers are.
AS_IF([test "$fc_found_cuda$fc_found_cufftdx" = yesyes], [
    fc_both="$CUDA_CPPFLAGS $CUFFTDX_CPPFLAGS"
    fc_folders="-DCUDA_HEADERS='\"$(fc_folder_of cuda_fp16.h "$fc_both")\"'"
    fc_folder=$(fc_folder_of cufftdx/cufftdx_version.hpp "$fc_both")
    fc_folders="$fc_folders -DCUFFTDX_HEADERS='\"$fc_folder\"'"
    CUFFTDX_CPPFLAGS="$CUFFTDX_CPPFLAGS $fc_folders"])

# VkFFT includes glslang's header without its folder.
AS_IF([test "$fc_found_glslang" = yes], [
    fc_folder=$(fc_folder_of glslang/Include/glslang_c_interface.h "$GLSLANG_CPPFLAGS")
    GLSLANG_CPPFLAGS="$GLSLANG_CPPFLAGS -isystem $fc_folder/glslang/Include"])

FC_PFFFT

AM_CONDITIONAL([BUILD_HIP], [test "$fc_found_hip" = yes])
AM_CONDITIONAL([BUILD_OPENCL], [test "$fc_found_opencl" = yes])

AS_MKDIR_P([backends])
: >backends/unbuilt.txt
FC_BACKEND([naive], [])
FC_BACKEND([fftw], [fftw])
FC_BACKEND([mkl], [mkl])
FC_BACKEND([ipp], [ipp])
FC_BACKEND([ducc], [ducc cxx])
FC_BACKEND([kissfft], [kissfft])
FC_BACKEND([pffft], [pffft])
FC_BACKEND([gsl], [gsl])
FC_BACKEND([ffmpeg], [ffmpeg])
FC_BACKEND([fftw-mpi], [fftwmpi mpi])
FC_BACKEND([mkl-mpi], [mklmpi mpi])
FC_BACKEND([heffte], [heffte mpi])
FC_BACKEND([cufft], [cuda])
# These two read the toolkit's headers as they run.
AS_IF([test -n "$PIP_LIBRARIES" && test "$fc_place_cuda" = "$PIP_LIBRARIES"],
    [fc_found_cuda=no fc_package_cuda="the whole CUDA toolkit"])
FC_BACKEND([cufftdx], [cufftdx cuda])
# Part of a toolkit, as conda installs it, may have nothing to link in place of the driver.
AS_IF([test "$fc_found_cuda" = yes && ! (
    LIBS=$CUDA_DRIVER_LIBS
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [fc_status=0], [fc_status=1])
    exit $fc_status)], [fc_found_cuda=no fc_package_cuda="the whole CUDA toolkit"])
FC_BACKEND([vkfft-cuda], [vkfft cuda])
FC_BACKEND([rocfft], [rocfft hip])
FC_BACKEND([mkl-sycl], [mklsycl sycl opencl])
FC_BACKEND([clfft], [clfft opencl])
FC_BACKEND([vkfft-opencl], [vkfft opencl])
# These two need VkFFT 1.3, which has this header.
fc_package_vkfft="VkFFT 1.3 (tools/fetch-libraries)"
test -n "$(fc_folder_of vkFFT/vkFFT_Structs/vkFFT_Structs.h "$VKFFT_CPPFLAGS")" || fc_found_vkfft=no
FC_BACKEND([vkfft-hip], [vkfft hip])
FC_BACKEND([vkfft-vulkan], [vkfft vulkan glslang])
])

# FC_BACKEND(NAME, LIBRARIES)
# Sets the conditional BUILD_NAME, and says in unbuilt.txt what a backend that is left out needs.
AC_DEFUN([FC_BACKEND], [
fc_install= fc_drop=
m4_foreach_w([fc_name], [$2], [
AS_CASE([$with_[]fc_name:$fc_found_[]fc_name],
    [no:*], [fc_drop="$fc_drop --without-fc_name"],
    [*:no], [fc_install="${fc_install:+$fc_install and }$fc_package_[]fc_name"])])
fc_advice=
AS_IF([test -n "$fc_install$fc_drop"], [
    fc_advice="${fc_install:+install $fc_install and }$fc_rebuild"
    fc_advice="$fc_advice${fc_drop:+, leaving out$fc_drop}"
    printf '%s\t%s\n' "$1" "$fc_advice" >>backends/unbuilt.txt])
# A plugin from an earlier configuration would go on measuring the library that it was built with.
rm -f backends/$1.so backends/m4_translit([$1], [-], [_])_so-*.o
fc_summary="$fc_summary$(printf '\n  %-13s %s' "$1" "${fc_advice:+no: }${fc_advice:-yes}")"
AM_CONDITIONAL(AS_TR_CPP([BUILD_$1]), [test -z "$fc_advice"])
])

AC_DEFUN([FC_BACKENDS_SUMMARY], [printf '\nBackends that will be built:%s\n' "$fc_summary"])
