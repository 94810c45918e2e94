"""Hypothesis strategies for shapes, views and keys."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp


def shapes(max_dims=3, max_side=5):
    """Mostly with elements, since an empty array checks little."""
    filled = hnp.array_shapes(min_dims=1, max_dims=max_dims, min_side=2, max_side=max_side)
    return st.one_of(filled, filled, hnp.array_shapes(min_dims=0, max_dims=max_dims, min_side=0, max_side=max_side))


def slices(length):
    bounds = st.none() | st.integers(-length - 1, length + 1) | st.sampled_from([-(2**70), -(2**63), 2**63, 2**70])
    steps = st.sampled_from([None, -1, 2, -2, 3])
    return st.builds(slice, st.none(), st.none(), steps) | st.builds(slice, bounds, bounds, steps)


@st.composite
def views(draw, shape):
    """A function that takes the same view of an array of either library: sliced, then permuted."""
    key = tuple(draw(slices(length)) for length in shape)
    order = draw(st.permutations(range(len(shape))))
    return View(key, order)


class View:
    def __init__(self, key, order):
        self.key, self.order = key, order

    def __call__(self, x):
        return x[(*self.key, ...)].transpose(self.order)

    def __repr__(self):
        return f"[{self.key}].transpose({self.order})"


@st.composite
def keys(draw, shape, arrays):
    """What may stand between the brackets. With `arrays`, that includes lists, arrays of integers and masks."""
    kinds = ["slice", "int", "None", *(["ints", "ints", "mask", "bool"] if arrays else [])]
    key, axis, count = [], 0, draw(st.integers(1, 3))
    while axis < len(shape) and len(key) < 5:
        kind, length = draw(st.sampled_from(kinds)), shape[axis]
        if kind in ("None", "bool"):
            key.append(None if kind == "None" else draw(st.sampled_from([True, True, np.True_, False])))
            continue
        if kind == "mask":
            key.append(draw(hnp.arrays(bool, shape[axis : axis + draw(st.integers(1, 2))], fill=st.nothing())))
            axis += key[-1].ndim
            continue
        if kind == "slice" or length == 0:
            key.append(draw(slices(length)))
        elif kind == "int":
            key.append(draw(st.integers(-length, length - 1)))
        else:
            dims = draw(st.sampled_from([(count,), (1,), (2, 1), ()]))
            indices = draw(hnp.arrays(np.int64, dims, elements=st.integers(-length, length - 1), fill=st.nothing()))
            key.append(indices.tolist() if draw(st.booleans()) else indices)
        axis += 1

    # An ellipsis stands for a run of entries, perhaps of none. In a key that stops short, it must come last.
    if draw(st.booleans()):
        start = draw(st.integers(0, len(key))) if axis >= len(shape) else len(key)
        key[start : start + draw(st.integers(0, 2))] = [...]
    return tuple(key)
