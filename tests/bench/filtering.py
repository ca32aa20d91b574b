"""A script for tests/bench/programs.sh: filters a recording, and takes its spectrogram."""
import numpy
import scipy.signal

random = numpy.random.default_rng(1)
taps = scipy.signal.firwin(2001, 0.1)
power = 0.0
for _ in range(60):
    signal = random.standard_normal((4, 100000))
    filtered = scipy.signal.fftconvolve(signal, taps[None, :], mode="same", axes=1)
    power += scipy.signal.welch(abs(scipy.signal.hilbert(filtered)), nperseg=1024)[1].sum()
print(power)
