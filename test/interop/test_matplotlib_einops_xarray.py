"""Each library gives for our arrays what it gives for NumPy's. The quick tests make the calls that it relies on."""

import numpy as np
import pytest
from support import assert_same, calls, counting, full_only, refused, scattered

import tilefire as tl

HOST = scattered(4, 6)


def test_numpy_broadcasts_objects_and_strings_beside_arrays(other_device):
    """As Matplotlib's `bar` does."""
    others = ([[1], [2]], None, ["/", "x", "o"])
    x = tl.asarray(counting(3), device=other_device)
    ours, expected = np.broadcast_arrays(x, *others), np.broadcast_arrays(counting(3), *others)
    assert [type(each) for each in ours] == [tl.Array, tl.Array, np.ndarray, np.ndarray]
    assert ours[1].device is other_device
    for pair in zip(ours, expected, strict=True):
        np.testing.assert_array_equal(*map(np.asarray, pair), strict=True)
    with refused(ValueError, "arg 0", "arg 1"):  # Matplotlib puts its own names for these
        np.broadcast_arrays(x, [None, None])
    with refused(TypeError, "objects"):
        tl.broadcast_arrays(x, None)


def test_an_array_offers_itself_as_numpys():
    """Matplotlib's `hist` and `boxplot` take columns as the data sets only of what does."""
    host = tl.asarray(HOST).to_numpy()
    assert type(host) is np.ndarray
    np.testing.assert_array_equal(host, HOST, strict=True)


def test_numpy_makes_windows_of_an_array_that_is_padded_with_nan():
    """As xarray's `rolling` does."""

    def windows(x):
        padded = np.pad(x, [(0, 0), (2, 0)], mode="constant", constant_values=np.nan)
        return np.lib.stride_tricks.sliding_window_view(padded, window_shape=(3,), axis=(1,))

    assert_same(windows(tl.asarray(HOST)), windows(HOST))


PLOTS = """
    ax.bar(x, y); ax.barh(x, y); ax.bar(x, y, x.min() / 2, x, yerr=x, hatch="/"); ax.bar(0, y.max())
    ax.bar(list("abcdef"), y); ax.hist(y); ax.hist(m, bins=x); ax.plot(x, y); ax.plot(m)
    ax.imshow(m, vmax=y.max()); ax.scatter(x, y, s=x, c=y); ax.boxplot(m); ax.violinplot(m); ax.errorbar(x, y, x)
    ax.stackplot(x, m); ax.fill_between(x, y); ax.pcolormesh(m); ax.contour(m); ax.eventplot(m); ax.pie(x); ax.stem(y)
"""


@full_only
@pytest.mark.parametrize("call", calls(PLOTS))
def test_matplotlib_draws_the_same_picture(call):
    figure, agg = (pytest.importorskip(f"matplotlib.{name}") for name in ("figure", "backends.backend_agg"))

    def picture(library):
        canvas = agg.FigureCanvasAgg(figure.Figure((2, 2)))
        x, m = library.asarray(counting(6, dtype=np.float32)), library.asarray(HOST)
        eval(call, {"ax": canvas.figure.subplots(), "x": x, "y": m[0], "m": m})
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())

    np.testing.assert_array_equal(picture(tl), picture(np))


PATTERNS = """
    rearrange(x, "a (b c) -> b (c a)", c=2); rearrange([x, x], "n a b -> a (n b)"); repeat(x, "a b -> a (b 2) 3")
    reduce(x, "(a 2) b -> a", "max"); reduce(x, "a b -> b", "mean"); unpack(*pack([x, x[0]], "* b"), "* b")[1]
"""


@full_only
@pytest.mark.parametrize("call", calls(PATTERNS))
def test_einops_by_the_standard(call):
    names = vars(pytest.importorskip("einops.array_api"))
    assert_same(eval(call, names | {"x": tl.asarray(HOST)}), eval(call, names | {"x": HOST}))


LABELLED = """
    d.rolling(x=3).mean(); d.rolling(x=3, center=True, min_periods=1).sum(); d.rolling(x=2, y=2).max()
    d.rolling(x=3).std(); d.astype(int)[0].rolling(x=2).sum(); d.coarsen(x=2).mean(); d.mean("x")
    d.groupby("kind").mean(); d.groupby("kind") - d.groupby("kind").max(); np.sin(d) * d[0] + 2; d.where(d > 0).sum("y")
"""


@full_only
@pytest.mark.parametrize("call", calls(LABELLED))
def test_xarray_stays_on_the_device(call):
    xr = pytest.importorskip("xarray")
    ours, expected = (
        eval(call, {"np": np, "d": xr.DataArray(x, {"kind": ("x", [0, 1, 0, 1, 2, 2])}, ("y", "x"))})
        for x in (tl.asarray(HOST), HOST)
    )
    assert isinstance(ours.data, tl.Array)
    assert ours.dtype == expected.dtype
    xr.testing.assert_allclose(ours.as_numpy(), expected, atol=1e-5)
