"""A script to be recorded. Its argument names the library. It prints a digest of its results."""
import sys
from typing import Any

import numpy

results: list[Any] = []
x = numpy.sin(numpy.arange(6 * 8 * 10, dtype="float64")).reshape(6, 8, 10)
z = x + 1j


def with_numpy() -> None:
    from numpy.fft import fft, fft2, irfft, irfftn, rfftn
    results.extend([fft(z[0], n=16), fft(z[0], axis=0), fft2(z), rfftn(x), irfft(z[0, 0])])
    results.extend([irfftn(rfftn(x), x.shape, (0, 1, 2)), fft(z[0, 0, ::2]), fft2(z[0].T)])
    try:
        fft2(z, s=(0, 4), axes=(0, 1))
    except ValueError:
        results.append(fft(z[0, 0, :7]))


def with_scipy() -> None:
    import scipy.fft
    import scipy.signal
    results.append(scipy.fft.rfft(x[0].astype("float32"), n=32, workers=2))
    results.append(scipy.fft.ifft(z.copy(), axis=1, overwrite_x=True))
    results.append(scipy.fft.fft(x[0]))
    results.append(scipy.fft.dctn(x[0], type=3))
    results.append(scipy.signal.fftconvolve(x.ravel()[:100], x.ravel()[:21]))


def with_torch() -> None:
    import torch
    torch.set_num_threads(1)
    signal = torch.from_numpy(x)
    results.append(torch.fft.rfft(signal[0].float(), n=32).numpy())
    results.append(torch.fft.ifft2(torch.from_numpy(z)).numpy())
    results.append(torch.fft.fft(signal[0]).numpy())
    room = torch.empty(10, dtype=torch.complex128)
    results.append(torch.fft.fft(torch.from_numpy(z[0, 0]), out=room).numpy())
    with torch.inference_mode():
        results.append(torch.fft.irfft(torch.from_numpy(z[0, 0])).numpy())


globals()["with_" + sys.argv[1]]()
print([float(abs(result).sum()) for result in results])
