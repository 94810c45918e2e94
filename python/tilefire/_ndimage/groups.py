"""The elements that a measurement's `labels` and `index` choose, and reductions over them."""

import functools
from typing import Literal, TypeAlias

import numpy as np

import tilefire as tl

from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, promoted

Extreme: TypeAlias = Literal["min", "max"]


def in_double(x: Array) -> Array:
    return x.astype(promoted(x, np.float64), copy=False)


class Selection:
    """One set of elements: those in a mask, or all. Each reduction of an array gives a scalar."""

    def __init__(self, mask: Array | None) -> None:
        self._mask = mask

    def chosen(self, x: Array) -> Array:
        return x.ravel() if self._mask is None else x[self._mask]

    def sum(self, x: Array) -> Array:
        return (x if self._mask is None else tl.where(self._mask, x, 0)).sum()

    def mean(self, x: Array) -> Array:
        return self.sum(in_double(x)) / (x.size if self._mask is None else self._mask.sum())

    def variance(self, x: Array) -> Array:
        return self.mean(abs(in_double(x) - self.mean(x)) ** 2)

    def median(self, x: Array) -> Array:
        return tl.median(self.chosen(x))

    def extreme(self, x: Array, which: Extreme) -> Array:
        return self.chosen(x).min() if which == "min" else self.chosen(x).max()

    def place(self, x: Array, which: Extreme) -> Array:
        """Where that extreme first occurs, in row-major order."""
        among_chosen = self.chosen(x).argmin() if which == "min" else self.chosen(x).argmax()
        return among_chosen if self._mask is None else tl.flatnonzero(self._mask)[among_chosen]


class Groups:
    """A set of elements for each label in an index. Each reduction of an array has the shape of that index.

    Every element has a slot in a table, which is reduced as a whole, and then each entry of the index picks its slot.
    Labels that are small enough are their own slots. Otherwise, or if the table is to be `compact`, there is a slot for
    each label in the index. The last slot is for whatever is not asked for, or does not occur.
    """

    def __init__(self, labels: Array, index: Array, *, compact: bool = False) -> None:
        labels = labels.ravel()
        are_integers = labels.dtype.kind in "iu" and index.dtype.kind in "iu"
        if index.size == 0 or labels.size == 0:
            self._length, self._slots, self._picks = 1, tl.zeros_like(labels, int), tl.zeros_like(index, int)
        elif are_integers and not compact and int(labels.min()) >= 0 and (most := int(labels.max())) <= labels.size:
            self._length, self._slots = most + 2, labels
            self._picks = tl.where((index >= 0) & (index <= most), index.astype(int), most + 1)
        else:
            wanted = tl.unique(index)
            places = tl.searchsorted(wanted, labels)
            self._length, self._picks = len(wanted) + 1, tl.searchsorted(wanted, index)
            self._slots = tl.where(tl.take(wanted, places, mode="clip") == labels, places, len(wanted))

    @functools.cached_property
    def _counts(self) -> Array:
        return tl.bincount(self._slots, minlength=self._length)

    def _sums(self, x: Array) -> Array:
        return tl.bincount(self._slots, x.ravel(), self._length)

    def _extremes(self, x: Array, which: Extreme) -> Array:
        """Neighbours mostly share a label, so their runs are reduced first, and only the runs are sorted."""
        slots, runs = tl.sort_by_key(*tl.reduce_by_key(self._slots, x.ravel(), which))
        slots, extremes = tl.reduce_by_key(slots, runs, which)
        table = tl.zeros_like(x, shape=self._length)
        table[slots] = extremes
        return table

    def count(self) -> Array:
        return self._counts[self._picks]

    def sum(self, x: Array) -> Array:
        return self._sums(x)[self._picks]

    def mean(self, x: Array) -> Array:
        return self.sum(x) / self.count()

    def variance(self, x: Array) -> Array:
        means = self._sums(x) / self._counts
        return self.mean(abs(x.ravel() - means[self._slots]) ** 2)

    def median(self, x: Array) -> Array:
        values, slots = tl.sort_by_key(x.ravel(), self._slots)
        values = tl.sort_by_key(slots, values)[1].astype(x.dtype if x.dtype.kind == "f" else promoted(x, np.float64))
        values = tl.pad(values, (0, 1), constant_values=np.nan)  # for the empty groups to read
        ends, counts = self._counts.cumsum()[self._picks], self.count()
        lower, upper, last = (
            values[tl.where(counts > 0, ends - back, x.size)] for back in (counts // 2 + 1, (counts + 1) // 2, 1)
        )
        return tl.where(tl.isnan(last), last, lower / 2 + upper / 2)

    def extreme(self, x: Array, which: Extreme) -> Array:
        return self._extremes(x, which)[self._picks]

    def place(self, x: Array, which: Extreme) -> Array:
        """Where that extreme first occurs, in row-major order."""
        x = x.ravel()
        is_extreme = (x == self._extremes(x, which)[self._slots]) | tl.isnan(x)
        return self._extremes(tl.where(is_extreme, tl.arange(x.size, device=x.device), x.size), "min")[self._picks]

    def histograms(self, x: Array, edges: Array) -> Array:
        """With one more axis, for the bins."""
        x, bins = x.ravel(), len(edges) - 1
        own_bins = tl.where(x == edges[-1], bins - 1, tl.searchsorted(edges, x, "right") - 1)
        cells = (self._slots * bins + own_bins)[(own_bins >= 0) & (own_bins < bins)]
        return tl.bincount(cells, minlength=self._length * bins).reshape(-1, bins)[self._picks]


def grouped(
    input: ArrayLike, labels: ArrayLike | None, index: ArrayLike | None, *, compact: bool = False
) -> tuple[Array, Selection | Groups]:
    """The input, broadcast with its labels, and the sets of its elements to measure."""
    x = as_array(input, labels, index)
    if labels is None:
        return x, Selection(None)
    x, numbers = tl.broadcast_arrays(x, as_array(labels, x))
    if index is None:
        return x, Selection(numbers > 0)
    wanted = as_array(index, x)
    return x, Groups(numbers, wanted, compact=compact) if wanted.ndim else Selection(numbers == wanted)
