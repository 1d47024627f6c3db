import numpy as np

from ocean.constants import FFT_MODES as MODES
from ocean.constants import FFT_SAMPLES as SAMPLES
from ocean.gpu.fft import InverseFft


def test_it_agrees_with_numpy(either_device, resources):
    fft = InverseFft(either_device, resources, layers=3)
    modes = np.random.default_rng(0).normal(size=(3, MODES, MODES, 4)).astype(np.float32)
    fft.spectrum.write(modes)
    fft.run()
    signal = np.frombuffer(fft.signal.read(), np.float16).reshape(3, SAMPLES, SAMPLES, 4)

    cycles = np.fft.fftfreq(MODES, 1 / MODES).astype(int)
    padded = np.zeros((3, SAMPLES, SAMPLES, 2), complex)
    padded[:, cycles[:, None], cycles] = modes.view(np.complex64)
    expected = np.fft.ifft2(padded, axes=(1, 2), norm="forward").view(float)
    # It rounds twice to half floats, which step by up to a thousandth.
    assert np.std(signal - expected) < 1e-3 * expected.std()
    assert np.abs(signal - expected).max() < 2e-3 * np.abs(expected).max()
