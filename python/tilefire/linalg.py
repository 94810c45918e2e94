"""Linear algebra, with the names and meanings of `numpy.linalg`, and more from `scipy.linalg`.

This is also the `linalg` extension of the Array API standard. Matrices lie in the last two axes, and the axes before
those are a stack. float16 is factored in single precision, and bool and integers in double, if the device has it. No
input is changed, so SciPy's `overwrite_a` and `overwrite_b` have no effect.
"""

from numpy.linalg import LinAlgError

from ._array.views import matrix_transpose
from ._factor.functions import expm, matrix_power, multi_dot, tensorinv, tensorsolve
from ._factor.least_squares import lstsq, matrix_rank, pinv
from ._factor.norms import cond, matrix_norm, norm
from ._factor.spectra import EighResult, EigResult, SVDResult, eig, eigh, eigvals, eigvalsh, svd, svdvals
from ._factor.systems import cho_solve, inv, lu_solve, solve, solve_triangular
from ._factor.triangular import (
    LinAlgWarning,
    QRResult,
    SlogdetResult,
    cho_factor,
    cholesky,
    det,
    lu,
    lu_factor,
    qr,
    slogdet,
)
from ._fold.statistics import vector_norm
from ._linalg.last_axes import cross, diagonal, outer, tensordot, trace
from ._linalg.products import matmul, vecdot

__all__ = [
    "solve", "inv", "solve_triangular", "lu_solve", "cho_solve", "tensorsolve", "tensorinv",
    "det", "slogdet", "lu", "lu_factor", "cholesky", "cho_factor", "qr",
    "eigh", "eigvalsh", "eig", "eigvals", "svd", "svdvals",
    "lstsq", "pinv", "matrix_rank", "cond", "norm", "matrix_norm", "vector_norm", "matrix_power", "expm",
    "matmul", "matrix_transpose", "diagonal", "trace", "outer", "cross", "tensordot", "vecdot", "multi_dot",
    "LinAlgError", "LinAlgWarning", "EigResult", "EighResult", "QRResult", "SlogdetResult", "SVDResult",
]  # fmt: skip
