"""A sample of every family on float32 and on integers, against NumPy and SciPy. None of it may need float64.

On a device without float64, scripts/test --drivers runs each of these in place of the family that it is named for.
"""

import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from support import calls, full_only

import tilefire as tl
import tilefire.polynomial
import tilefire.signal
import tilefire.sparse.linalg

scipy = pytest.importorskip("scipy")

pytestmark = [full_only, pytest.mark.parametrize("dtype", [np.float32, np.int32])]

# As a share of the largest element. The longest of these calculations round a few hundred times.
TOLERANCE = 1e-4

NUMPY_AND_SCIPY_LINALG = SimpleNamespace(**vars(scipy.linalg) | vars(np.linalg))
OURS = dict(np=tl, fft=tl.fft, la=tl.linalg, nd=tl.ndimage, sg=tl.signal, sp=tl.sparse, sf=tl.special)
THEIRS = dict(
    np=np,
    fft=scipy.fft,
    la=NUMPY_AND_SCIPY_LINALG,
    nd=scipy.ndimage,
    sg=scipy.signal,
    sp=scipy.sparse,
    sf=scipy.special,
)
FILTERS = {"ba": scipy.signal.butter(2, 0.3), "sos": scipy.signal.butter(4, 0.3, output="sos")}


def inputs(dtype):
    rng = np.random.default_rng(1)
    x = rng.permutation(192).reshape(12, 16) - 60
    square = rng.integers(-2, 3, (6, 6))
    arrays = {
        "x": x,
        "v": rng.integers(-9, 10, 64),
        "w": rng.integers(1, 6, 64),
        "t": np.arange(6),
        "a": square + 9 * np.eye(6),
        "s": square @ square.T + 9 * np.eye(6),  # positive definite
        "k": rng.integers(1, 4, (3, 3)),
    }
    others = {"keys": np.arange(64, dtype=np.int32) // 9, "mask": x > 50, "labels": (x % 4).astype(np.int32)}
    return {name: each.astype(dtype) for name, each in arrays.items()} | others


def assert_near(actual, expected):
    if isinstance(expected, (tuple, list)):
        for pair in zip(actual, expected, strict=True):
            assert_near(*pair)
    elif scipy.sparse.issparse(expected):
        assert_near(actual.toarray(), expected.toarray())
    else:
        actual, expected = np.asarray(actual), np.asarray(expected)
        assert (actual.shape, actual.dtype.kind) == (expected.shape, expected.dtype.kind)
        if expected.dtype.kind in "fc":
            largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
            np.testing.assert_allclose(actual, expected, rtol=0, atol=TOLERANCE * largest)
        else:
            np.testing.assert_array_equal(actual, expected)


def check(text, dtype):
    """Each call means the same to both libraries, or has NumPy's form after an arrow."""
    host, failures = inputs(dtype), []
    for call in calls(text):
        ours, _, theirs = call.partition(" -> ")
        with warnings.catch_warnings(action="ignore"):
            expected = eval(theirs or ours, THEIRS | FILTERS | host)
        try:
            assert_near(eval(ours, OURS | FILTERS | {name: tl.asarray(each) for name, each in host.items()}), expected)
        except (AssertionError, TypeError, RuntimeError) as error:
            failures.append(f"{ours}: {error}")
    assert not failures, "\n".join(failures)


def test_array(dtype):
    check(
        """
        np.linspace(0, 1, 7); np.linspace(t, 9, 4); np.logspace(0, 2, 5); np.geomspace(1, 50, 4)
        np.geomspace(t + 1, 9, 3)
        np.arange(0, 2, 0.25); np.eye(3); np.ones(3); np.full(3, 0.5); np.tri(3); np.identity(2); np.mgrid[0:1:5j]
        np.r_[t, 0.5, 0:1:3j]; np.c_[t, t / 2]; np.ogrid[0:1:0.25]; np.vander(t, 3); np.concatenate([t, keys])
        np.append(t, [0.5]); np.insert(t, 1, 7); np.block([[a, s]]); np.fromfunction(lambda i, j: i + j, (2, 3))
        np.pad(x, 2, "mean"); np.pad(x, 2, "linear_ramp"); np.pad(x, 2, "median"); np.pad(x, 2, "reflect")
        x[mask]; v[keys]; np.where(mask, x, 0.5); np.where(mask, 1.5, 0.5); np.select([mask], [x], 0.5); np.roll(x, 3)
        np.choose(labels, [x, 0.5, 1, 2]); np.piecewise(v, [v < 0], [1, 2]); np.repeat(v, keys); np.kron(k, k)
        np.apply_along_axis(np.mean, 0, k); np.hanning(8); np.kaiser(8, 5); np.blackman(8); np.bartlett(8)
        """,
        dtype,
    )


def test_elementwise(dtype):
    check(
        """
        v / w; v // w; v % w; v * 0.5; v + keys; v * 1j; w**0.5; np.float_power(w, 1.5); np.hypot(v, w); v < 0.5
        np.sqrt(w); np.exp(w); np.log(w); np.sin(v); np.arctan2(v, w); np.tanh(v); np.cbrt(v); np.logaddexp(v, w)
        np.round(v / 7, 1); np.round(v * 7, -1); np.clip(v, -0.5, 2.5); np.modf(v / 4); np.frexp(w); np.ldexp(v, keys)
        np.deg2rad(v); np.sinc(v / 4); np.i0(w); np.angle(v + 1j * w); np.exp(1j * v); np.unwrap(v)
        np.heaviside(v, 0.5)
        np.isclose(v, w); np.allclose(v, w); np.nan_to_num(v); np.emath.sqrt(v); np.emath.logn(2, w); np.fix(v / 2)
        sf.erf(v / 4); sf.erfinv(v / 10); sf.erfcx(w); sf.ndtri(w / 6); sf.log_ndtr(v); sf.expit(v); sf.logit(w / 6)
        sf.gamma(w); sf.gammaln(w); sf.digamma(w); sf.gammainc(w, v + 9); sf.beta(w, 2.5); sf.betaln(w, w)
        sf.j0(v); sf.y1(w); sf.i1e(v); sf.k0(w); sf.xlogy(v, w); sf.entr(w); sf.rel_entr(w, 2)
        sf.softmax(v); sf.log_softmax(v); sf.logsumexp(v, b=w)
        """,
        dtype,
    )


def test_fold(dtype):
    check(
        """
        x.sum(); x.mean(0); x.std(1); x.var(ddof=1); x.argmax(); k.prod(); np.ptp(x); np.nanmean(x); np.nanstd(x)
        np.average(v, weights=w, returned=True); np.average(v, weights=keys); np.cov(x); np.cov(v, aweights=w)
        np.cov(v, w, fweights=keys); np.corrcoef(v, w); x.cumsum(1); np.nancumsum(v); np.trapezoid(v, dx=0.5)
        np.trapezoid(v, w); np.add.reduceat(v, [0, 5, 9]); np.logaddexp.reduce(v); np.maximum.accumulate(v)
        np.rolling(v, 5).mean()[4:] -> np.lib.stride_tricks.sliding_window_view(v, 5).mean(1)
        np.rolling(v, 5).std(ddof=0)[4:] -> np.lib.stride_tricks.sliding_window_view(v, 5).std(1)
        np.rolling(v, 6).median()[5:] -> np.median(np.lib.stride_tricks.sliding_window_view(v, 6), 1)
        np.rolling(v, 40).quantile(0.3)[39:] -> np.quantile(np.lib.stride_tricks.sliding_window_view(v, 40), 0.3, 1)
        np.ewm(v, alpha=0.25).mean() -> sg.lfilter([1], [1, -0.75], v) / sg.lfilter([1], [1, -0.75], np.ones(64))
        np.ewm(v, alpha=0.001).mean() -> sg.lfilter([1], [1, -0.999], v) / sg.lfilter([1], [1, -0.999], np.ones(64))
        np.ewm(v, alpha=0.25).var()[-1] -> np.cov(v, aweights=0.75 ** np.arange(63, -1, -1))
        np.reduce_by_key(keys, v, "mean")[1] -> np.bincount(keys, v) / np.bincount(keys)
        np.summed_area_table(x) -> x.cumsum(0).cumsum(1)
        """,
        dtype,
    )


def test_sort(dtype):
    check(
        """
        np.sort(x); np.argsort(x, 0); np.partition(v, 9)[9]; np.unique(v, return_counts=True); np.sort_complex(v)
        np.searchsorted(t, v / 2); np.searchsorted(t, 2.5); np.digitize(v, [-0.5, 2.5]); np.isin(v, [1.0, 2.5])
        np.median(x, 0); np.quantile(v, 0.3); np.percentile(x, [10, 55], axis=1); np.nanquantile(v, [0.3])
        np.nanmedian(v); np.quantile(v, 0.3, method="hazen"); np.quantile(v, [0.3], method="nearest")
        np.quantile(v, 0.3, weights=w, method="inverted_cdf"); np.quantile(v, t / 8)
        np.histogram(v, 4); np.histogram(v, 4, weights=w, density=True); np.histogram(v, [-9, 0.5, 9])
        np.histogram_bin_edges(v, "auto"); np.histogram_bin_edges(v, "doane"); np.histogram_bin_edges(v, "scott")
        np.histogram(v * 0 + 3, "sturges"); np.histogram(v * 0 + 3, 4); np.histogram_bin_edges(v, "stone")
        np.histogram2d(v, w, 4); np.histogramdd(x.reshape(-1, 2), 2, density=True); np.bincount(keys, v)
        np.interp(v / 2, t, a[0]); np.interp(v, [0, 2.5], [1, 2.5], period=4); np.union1d(t, keys); np.lexsort((v, w))
        """,
        dtype,
    )


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        *[("uniform", (1, 4)), ("normal", (1, 2)), ("exponential", (2,)), ("gamma", (3, 2)), ("beta", (2, 3))],
        *[("poisson", (40,)), ("binomial", (50, 0.25)), ("hypergeometric", (20, 30, 15)), ("geometric", (0.25,))],
        *[("negative_binomial", (4, 0.5)), ("vonmises", (0, 2)), ("noncentral_chisquare", (3, 2)), ("zipf", (6,))],
        *[("wald", (1, 2)), ("triangular", (0, 1, 3)), ("standard_t", (9,)), ("integers", (2, 9)), ("weibull", (2,))],
        *[("dirichlet", ([1, 2, 3],)), ("multinomial", (9, [0.25, 0.75])), ("choice", ([1, 2, 7],))],
        *[("multivariate_normal", ([1, 2], [[2, 1], [1, 2]])), ("multivariate_hypergeometric", ([5, 9], 4))],
    ],
)
def test_random(dtype, name, parameters):
    """The means agree within five standard errors. Whole parameters are arrays, unless they must be integers."""
    count, counts = (
        4000,
        name in ("binomial", "hypergeometric", "integers") or name.startswith(("multin", "multivariate_h")),
    )
    given = [each if counts or isinstance(each, float) else tl.asarray(each, dtype) for each in parameters]
    actual = np.asarray(getattr(tl.random.default_rng(1), name)(*given, size=count))
    expected = getattr(np.random.default_rng(1), name)(*parameters, size=count)
    assert actual.shape == expected.shape
    assert np.all(abs(actual.mean(0) - expected.mean(0)) < 5 * expected.std(0) * (2 / count) ** 0.5)


def test_image(dtype):
    check(
        """
        np.gradient(x); np.gradient(x, 0.5, axis=0, edge_order=2); np.gradient(a[0], t * t); np.diff(v, prepend=0.5)
        np.convolve(v, t); np.correlate(v, [0.5, 1], "same")
        np.gaussian_filter(x, 1.0, mode="nearest") -> nd.gaussian_filter(x * 1.0, 1.0, mode="nearest")
        np.uniform_filter(x, 3, mode="nearest") -> nd.uniform_filter(x * 1.0, 3, mode="nearest")
        np.median_filter(x, 3, mode="nearest") -> nd.median_filter(x, 3, mode="nearest")
        """,
        dtype,
    )


def test_ndimage(dtype):
    check(
        """
        nd.correlate(x, k); nd.convolve(x, [[0.5, 1.5]], "f4"); nd.correlate1d(x, [1, 2, 1]); nd.sobel(x); nd.laplace(x)
        nd.gaussian_filter(x, 1.5, output="f4"); nd.uniform_filter(x, 3, "f4"); nd.gaussian_laplace(x, 1, "f4")
        nd.gaussian_gradient_magnitude(x, 1, "f4"); nd.median_filter(x, 3); nd.percentile_filter(x, 30, 7)
        nd.maximum_filter(x, 4); nd.grey_dilation(x, structure=k); nd.white_tophat(x, 3); nd.binary_fill_holes(mask)
        nd.binary_opening(mask); nd.label(mask); nd.distance_transform_edt(mask)
        nd.distance_transform_edt(mask, (1, 1.5))
        nd.shift(x, 0.3, "f4"); nd.zoom(x, 1.5, "f4", 1, "nearest"); nd.rotate(x, 20, output="f4", mode="mirror")
        nd.affine_transform(x, [[1, 0.25], [0, 1]], 0.5, output="f4", mode="mirror"); nd.shift(x, 2, order=1)
        nd.map_coordinates(x, [t / 2, t], "f4"); nd.spline_filter(x); nd.spline_filter1d(x)
        nd.fourier_gaussian(x, 1); nd.fourier_shift(x, 0.5); nd.fourier_uniform(x, 3); nd.fourier_ellipsoid(x, 3)
        nd.sum_labels(x, labels, [1, 2]); nd.mean(x, labels, [1, 2]); nd.variance(x, labels, [1, 2]); nd.mean(x)
        nd.median(x * 1.0, labels, [1, 2]); nd.maximum(x, labels, [1, 2]); nd.maximum_position(x, labels, [1, 2])
        nd.center_of_mass(x, labels, [1, 2]); nd.standard_deviation(x, labels); nd.histogram(x, 0, 99.5, 4)
        """,
        dtype,
    )


def test_sparse(dtype):
    check(
        """
        sp.csr_array(a) @ t; sp.csr_array(a) @ s; s @ sp.csc_array(a); sp.csr_array(a) @ sp.csr_array(s)
        sp.csr_array(a) + sp.coo_array(s); sp.csr_array(a) * 0.5; sp.csr_array(a) / 2; sp.csr_array(a).mean(0)
        sp.csr_array(a).sum(1); sp.csr_array(a).multiply(s); sp.csr_array(a).power(2); sp.csr_array((3, 4))
        sp.coo_array((v, (keys, keys % 3))).tocsr(); sp.eye_array(4)
        sp.diags_array([1.0, 2.0], offsets=[0, 1], shape=(3, 3))
        sp.kron(sp.csr_array(k), sp.eye_array(2)); sp.vstack([sp.csr_array(a), sp.eye_array(6)])
        sp.tril(sp.csr_array(a))
        sp.linalg.norm(sp.csr_array(a)); sp.linalg.cg(sp.csr_array(s), t, rtol=1e-6)[0] -> la.solve(s, t)
        sp.linalg.bicgstab(sp.csr_array(a), t, rtol=1e-6)[0] -> la.solve(a, t)
        sp.linalg.gmres(sp.csr_array(a), t, rtol=1e-6)[0] -> la.solve(a, t)
        sp.linalg.lsqr(sp.csr_array(a), t)[0] -> la.solve(a, t)
        sp.linalg.cg(sp.linalg.LinearOperator((6, 6), lambda y: s @ y), t, rtol=1e-6)[0] -> la.solve(s, t)
        sp.linalg.eigsh(sp.csr_array(s), 2)[0] -> la.eigvalsh(s)[-2:]
        """,
        dtype,
    )


def test_linalg(dtype):
    check(
        """
        a @ s; a @ t; v @ keys; np.einsum("ij,jk,k->i", a, s, t); np.einsum("i,i", v, keys); np.tensordot(a, s)
        np.outer(t, [0.5, 2]); np.inner(a, s); np.vdot(v, w); np.cross(k, k.T); np.trace(a); np.dot(a, 0.5)
        np.conv2d(x[None] / 1, k[None, None] / 1)[0] -> sg.correlate2d(x / 1, k, "valid")
        """,
        dtype,
    )


def test_factor(dtype):
    check(
        """
        la.solve(a, t); la.inv(a); la.det(a); la.slogdet(a); la.cholesky(s); abs(la.qr(a)[1]); la.lu(a); la.eigvalsh(s)
        abs(la.eigh(s)[1]); la.svdvals(x); la.pinv(x); la.lstsq(x.T, v[:16])[0]; la.matrix_rank(x); la.cond(a)
        la.norm(x); la.norm(a, 2); la.norm(v, 3); la.matrix_power(a, -2); la.expm(a / 8); np.sort(abs(la.eigvals(a)))
        la.solve_triangular(a, t); la.cho_solve(la.cho_factor(s), t); la.lu_solve(la.lu_factor(a), t)
        la.multi_dot([a, s, t]); la.eigvalsh(np.outer(v, v) + np.diag(w))
        la.solve(np.outer(v, w) + 999 * np.eye(64), v)
        np.polyfit(t, a[0], 2); np.polyfit(t, a[0], 1, w=t + 1, cov=True); np.polyval([0.5, 1], v); np.polyint(t)
        np.polydiv(t + 1, k[0]); np.poly(k[0]); np.sort(abs(np.roots(k[0]))); np.polynomial.Polynomial([1, 0.5])(v)
        np.polynomial.Chebyshev.fit(t, a[0], 2)(t); np.polynomial.legendre.legval(v / 9, t)
        np.polynomial.polynomial.polyfit(t, a[0], 2); np.polynomial.hermite.hermvander(t, 2)
        np.polynomial.Polynomial(t).integ().coef; np.polynomial.chebyshev.chebder(t)
        """,
        dtype,
    )


def test_fft(dtype):
    check(
        """
        fft.fft(v); fft.ifft(v, 37); fft.fft(v, 521); fft.rfft(v, norm="ortho"); fft.irfft(v); fft.hfft(v); fft.fft2(x)
        fft.rfftn(x); fft.dct(v); fft.idct(v, 1); fft.dst(v, 4); fft.dctn(x, norm="ortho"); fft.fftfreq(8, 0.5)
        fft.rfftfreq(8); fft.fftshift(x)
        """,
        dtype,
    )


def test_signal(dtype):
    check(
        """
        sg.convolve(v, w); sg.convolve(v, w, method="fft"); sg.correlate(x, k); sg.fftconvolve(v, w)
        sg.oaconvolve(v, t)
        sg.convolve2d(x, k, "same", "symm"); sg.get_window("hann", 8); sg.welch(v, nperseg=16); sg.periodogram(v)
        sg.csd(v, w, nperseg=16); sg.coherence(v, w, nperseg=16); sg.spectrogram(v, nperseg=16); sg.stft(v, nperseg=16)
        sg.istft(sg.stft(v, nperseg=16)[2]); sg.hilbert(v); sg.resample(v, 40); sg.resample(v, 40, window="hann")
        sg.resample(v, 40, np.arange(64)); sg.detrend(v); sg.detrend(v, type="constant"); sg.detrend(v, bp=[20])
        sg.lfilter(*ba, v); sg.lfilter(*ba, v, zi=sg.lfilter_zi(*ba)); sg.sosfilt(sos, v); sg.filtfilt(*ba, v)
        sg.sosfilt(sos, v, zi=sg.sosfilt_zi(sos)); sg.sosfiltfilt(sos, v); sg.lfiltic(*ba, t[:2])
        sg.lfilter([1, 2.5], 1, v)
        sg.upfirdn(ba[0], v, 3, 2); sg.resample_poly(v, 3, 2); sg.resample_poly(v, 2, 3, padtype="mean")
        """,
        dtype,
    )


def test_io(dtype):
    check(
        """
        np.loadtxt(["1.5 2", "3 4"]); np.genfromtxt(["1.5,", "3,4"], delimiter=","); np.fromstring("1 2.5", sep=" ")
        np.fromiter(range(3), x.dtype); np.array2string(t / 4); (v / 4).tolist()
        """,
        dtype,
    )
