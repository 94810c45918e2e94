"""Window functions. A window is a small table of coefficients, so it is worked out on the host."""

import inspect
import numbers
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._binding.arguments import INT64_MAX, bounded
from .._engine.array import Array
from .._engine.operands import available
from .._io.transfer import asarray
from .._runtime.device import DeviceLike, resolve

Window: TypeAlias = str | float | tuple[Any, ...]
Floats: TypeAlias = NDArray[np.float64]

# Each shape below gives the symmetric window of `n` points, where n is at least 2.


def _offsets(n: int) -> Floats:
    """How many samples each point is from the middle."""
    return np.abs(np.arange(n, dtype=np.float64) - (n - 1) / 2)


def _radii(n: int) -> Floats:
    """The same, on a scale that has the ends at 1."""
    return _offsets(n) / ((n - 1) / 2)


def _cosines(n: int, weights: Sequence[float] | Floats) -> Floats:
    return np.asarray(weights, np.float64) @ np.cos(np.pi * np.outer(np.arange(len(weights)), _radii(n)))


def _with_cosines(*weights: float) -> Callable[[int], Floats]:
    return lambda n: _cosines(n, weights)


def _bohman(n: int) -> Floats:
    r = _radii(n)
    return np.where(r < 1, (1 - r) * np.cos(np.pi * r) + np.sin(np.pi * r) / np.pi, 0)


def _parzen(n: int) -> Floats:
    r = 2 * _offsets(n) / n
    return np.where(r <= 0.5, 1 - 6 * r**2 * (1 - r), 2 * (1 - r) ** 3)


def _tukey(n: int, alpha: float = 0.5) -> Floats:
    if alpha <= 0:
        return np.ones(n)
    into_taper = np.maximum(1 - (1 - _radii(n)) / min(alpha, 1), 0)
    values: Floats = (1 + np.cos(np.pi * into_taper)) / 2
    return values


def _exponential(n: int, center: float | None = None, tau: float = 1.0) -> Floats:
    return np.exp(-(_offsets(n) if center is None else np.abs(np.arange(n) - center)) / tau)


def _kaiser(n: int, beta: float) -> Floats:
    return np.i0(beta * np.sqrt(1 - _radii(n) ** 2)) / np.i0(beta)


def _kaiser_bessel_derived(n: int, beta: float) -> Floats:
    areas = np.cumsum(_kaiser(n // 2 + 1, beta))
    rising = np.sqrt(areas[:-1] / areas[-1])
    return np.concatenate([rising, rising[::-1]])


def _chebyshev(n: int, attenuation: float) -> Floats:
    """The spectrum is a Chebyshev polynomial, whose ripples are that many decibels below its peak."""
    angles = np.pi * np.arange(n) / n
    points = np.cosh(np.arccosh(10 ** (abs(attenuation) / 20)) / (n - 1)) * np.cos(angles)
    spectrum = np.cos((n - 1) * np.arccos(points.astype(np.complex128))).real
    window = np.fft.ifft(spectrum * np.exp(-1j * (n - 1) * angles)).real
    return np.asarray(window / window.max())


def _taylor(n: int, nbar: int = 4, sll: float = 30, norm: bool = True) -> Floats:
    """The first nbar - 1 zeros of a boxcar's spectrum move, so that the lobes between them are `sll` decibels down."""
    level = (np.arccosh(10 ** (sll / 20)) / np.pi) ** 2
    orders = np.arange(1, nbar)
    squared_zeros = nbar**2 * (level + (orders - 0.5) ** 2) / (level + (nbar - 0.5) ** 2)
    weights = np.array(
        [-((-1) ** m) * np.prod(1 - m**2 / squared_zeros) / np.prod(1 - (m / orders[orders != m]) ** 2) for m in orders]
    )
    window = 1 + weights @ np.cos(2 * np.pi * np.outer(orders, _offsets(n)) / n)
    return np.asarray(window / (1 + weights.sum()) if norm else window)


_SHAPES: dict[str, Callable[..., Floats]] = {
    "barthann brthan bth": lambda n: _cosines(n, (0.62, 0.38)) - 0.24 * _radii(n),
    "bartlett bart brt": lambda n: 1 - _radii(n),
    "blackman black blk": _with_cosines(0.42, 0.5, 0.08),
    "blackmanharris blackharr bkh": _with_cosines(0.35875, 0.48829, 0.14128, 0.01168),
    "bohman bman bmn": _bohman,
    "boxcar box ones rect rectangular": lambda n: np.ones(n),
    "chebwin cheb": _chebyshev,
    "cosine halfcosine": lambda n: np.cos(np.pi * _offsets(n) / n),
    "exponential poisson": _exponential,
    "flattop flat flt": _with_cosines(0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368),
    "gaussian gauss gss": lambda n, std: np.exp(-((_offsets(n) / std) ** 2) / 2),
    "general_cosine": _cosines,
    "general_gaussian general_gauss ggs": lambda n, p, sig: np.exp(-(np.abs(_offsets(n) / sig) ** (2 * p)) / 2),
    "general_hamming": lambda n, alpha: _cosines(n, (alpha, 1 - alpha)),
    "hamming hamm ham": _with_cosines(0.54, 0.46),
    "hann han": _with_cosines(0.5, 0.5),
    "kaiser ksr": _kaiser,
    "kaiser_bessel_derived kbd": _kaiser_bessel_derived,
    "lanczos sinc": lambda n: np.sinc(_radii(n)),
    "nuttall nutl nut": _with_cosines(0.3635819, 0.4891775, 0.1365995, 0.0106411),
    "parzen parz par": _parzen,
    "taylor taylorwin": _taylor,
    "triangle triang tri": lambda n: 1 - 2 * _offsets(n) / (n + n % 2),
    "tukey tuk": _tukey,
}
_BY_NAME = {name: shape for names, shape in _SHAPES.items() for name in names.split()}
_SUFFIXES = {"periodic": True, "symmetric": False}


def _parsed(window: Window, periodic: bool) -> tuple[Callable[..., Floats], Sequence[Any], bool]:
    """The shape, its parameters, and whether it is periodic, which a suffix of the name may overrule."""
    if isinstance(window, numbers.Real):
        window = ("kaiser", float(window))
    name, *parameters = window if isinstance(window, tuple) and window else (window,)
    if not isinstance(name, str):
        raise ValueError(f"window {window!r} is not a name, a tuple that starts with one, or a Kaiser window's beta")
    stem, _, suffix = name.rpartition("_")
    if suffix in _SUFFIXES:
        name, periodic = stem, _SUFFIXES[suffix]
    shape = _BY_NAME.get(name.replace(" ", "_"))
    if shape is None:
        raise ValueError(f"window {name!r} is not one of {', '.join(names.split()[0] for names in _SHAPES)}")
    try:
        inspect.signature(shape).bind(0, *parameters)
    except TypeError:
        taken = ", ".join(list(inspect.signature(shape).parameters)[1:]) or "no parameters"
        raise ValueError(f"window {name!r} takes {taken}, and was given {tuple(parameters)}") from None
    return shape, parameters, periodic


def host_window(window: Window, length: SupportsIndex, periodic: bool) -> Floats:
    """As `get_window`, in a NumPy array."""
    length = bounded(length, "the window's length", 1, INT64_MAX)
    shape, parameters, periodic = _parsed(window, periodic)
    if shape is _kaiser_bessel_derived and (periodic or length % 2):
        raise ValueError("a Kaiser-Bessel derived window must be symmetric, and of even length")
    if shape is _exponential and not periodic and parameters and parameters[0] is not None:
        raise ValueError(f"a symmetric exponential window cannot have its center at {parameters[0]}; give None")
    return shape(length + bool(periodic), *parameters)[:length] if length > 1 else np.ones(1)


def get_window(window: Window, Nx: SupportsIndex, fftbins: bool = True, *, device: DeviceLike | None = None) -> Array:
    """`Nx` points of a window: a name such as "hann", a tuple such as ("tukey", 0.25), or a Kaiser window's beta.

    With `fftbins` it is periodic, as spectra need: the symmetric window of one more point, less its last. A name that
    ends in "_periodic" or "_symmetric" decides that itself.
    """
    values = host_window(window, Nx, fftbins)
    return asarray(values, available(values.dtype, resolve(device)), device=device)
