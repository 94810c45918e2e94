"""Random shapes, views, types and keys, against NumPy."""

import pytest

pytest.importorskip("hypothesis")

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from strategies import keys, shapes, views
from support import DTYPES, assert_same, counting, full_only, outcome

import tilefire as tl


def draw_view(data, shapes, dtype=np.int32):
    """(array, view of it), here and then in NumPy."""
    host = counting(*data.draw(shapes), dtype=dtype)
    x, view = tl.asarray(host), data.draw(views(host.shape))
    return x, view(x), host, view(host)


@given(hnp.arrays(st.sampled_from(DTYPES), shapes(max_dims=6, max_side=3)))
def test_any_array_returns_with_the_same_bits(host):
    back = np.asarray(tl.asarray(host))
    assert (back.shape, back.dtype, back.tobytes()) == (host.shape, host.dtype, host.tobytes())


@full_only
@settings(max_examples=300)
@given(st.data())
def test_views_of_any_type_and_rank_have_numpys_layout(data):
    _, view, _, host_view = draw_view(data, shapes(max_dims=5, max_side=3), data.draw(st.sampled_from(DTYPES)))
    key = data.draw(keys(view.shape, arrays=False))
    ours, numpys = view[key], np.asarray(host_view[key])
    assert (ours.shape, ours.dtype) == (numpys.shape, numpys.dtype)
    for length, stride, expected in zip(ours.shape, ours.strides, numpys.strides, strict=True):
        assert stride == expected or length == 1 or ours.size == 0


@full_only
@settings(max_examples=60)
@given(st.data(), st.sampled_from(["?", "f2", "u8", "c16"]))
def test_views_of_each_element_size(data, dtype):
    _, view, _, host_view = draw_view(data, shapes(max_dims=1, max_side=70), dtype)
    assert_same(view, host_view)


@full_only
@settings(max_examples=200)
@given(st.data())
def test_reshape_is_a_view_when_numpys_is(data):
    _, view, host, host_view = draw_view(data, shapes(max_side=4))
    shape = []
    for _ in range(data.draw(st.integers(0, 2))):
        left = view.size // np.prod(shape, dtype=int)
        shape.append(data.draw(st.sampled_from([n for n in range(1, max(left, 1) + 1) if left % n == 0])))
    expected = host_view.reshape(*shape, -1)
    assert_same(view.reshape(*shape, -1), expected)
    refused = outcome(lambda: view.reshape(*shape, -1, copy=False)) is ValueError
    assert refused == (view.size > 0 and not np.shares_memory(expected, host))


@full_only
@settings(max_examples=400)
@given(st.data(), st.booleans())
def test_indexing(data, arrays):
    x, view, host, host_view = draw_view(data, shapes())
    key = data.draw(keys(view.shape, arrays))
    expected = outcome(host_view.__getitem__, key)
    if expected is IndexError:
        assert outcome(view.__getitem__, key) is IndexError
    else:
        assert_same(view[key], expected)
    assert_same(x, host)


@full_only
@settings(max_examples=400)
@given(st.data(), st.booleans())
def test_assignment(data, arrays):
    x, view, host, host_view = draw_view(data, shapes())
    key = data.draw(keys(view.shape, arrays))
    part = outcome(host_view.__getitem__, key)
    if part is IndexError:
        assert outcome(view.__setitem__, key, -1) is IndexError
    else:
        values = data.draw(st.sampled_from([-1, -counting(*part.shape), -counting(*part.shape[-1:])]))
        view[key] = values
        # NumPy does not promise that the last of repeated indices wins, so that is spelled out.
        places = np.ravel(part) - 1
        for place, value in zip(places, np.broadcast_to(values, part.shape).ravel(), strict=True):
            host.reshape(-1)[place] = value
    assert_same(x, host)


@full_only
@settings(max_examples=60)
@given(st.data())
def test_broadcasting(data):
    first, second = data.draw(hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, min_side=0)).input_shapes
    a, b = counting(*first), counting(*second) * np.int32(100)
    assert_same(tl.asarray(a) - tl.asarray(b), a - b)


@full_only
@settings(max_examples=60)
@given(st.data(), st.booleans())
def test_sums_of_views(data, keepdims):
    _, view, _, host_view = draw_view(data, shapes(max_dims=2, max_side=40), np.float32)
    axes = data.draw(st.none() | hnp.valid_tuple_axes(view.ndim))
    assert_same(view.sum(axes, keepdims=keepdims), host_view.sum(axes, keepdims=keepdims))
