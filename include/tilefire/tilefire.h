/* Tilefire: N-dimensional arrays on any OpenCL device. */
#ifndef TILEFIRE_TILEFIRE_H
#define TILEFIRE_TILEFIRE_H

#include <tilefire/arrange.h>
#include <tilefire/array.h>
#include <tilefire/base.h>
#include <tilefire/binding.h>
#include <tilefire/bits.h>
#include <tilefire/context.h>
#include <tilefire/create.h>
#include <tilefire/dct.h>
#include <tilefire/einsum.h>
#include <tilefire/elementwise.h>
#include <tilefire/error.h>
#include <tilefire/event.h>
#include <tilefire/fft.h>
#include <tilefire/fftconvolve.h>
#include <tilefire/filters.h>
#include <tilefire/functions.h>
#include <tilefire/histogram.h>
#include <tilefire/index.h>
#include <tilefire/kernel.h>
#include <tilefire/keyed.h>
#include <tilefire/linalg.h>
#include <tilefire/memory.h>
#include <tilefire/npy.h>
#include <tilefire/patches.h>
#include <tilefire/print.h>
#include <tilefire/products.h>
#include <tilefire/random.h>
#include <tilefire/recursive.h>
#include <tilefire/reduce.h>
#include <tilefire/rolling.h>
#include <tilefire/scan.h>
#include <tilefire/scope.h>
#include <tilefire/sets.h>
#include <tilefire/sort.h>
#include <tilefire/sparse.h>
#include <tilefire/special.h>
#include <tilefire/statistics.h>
#include <tilefire/stencil.h>
#include <tilefire/transpose.h>
#include <tilefire/tune.h>
#include <tilefire/upfirdn.h>
#include <tilefire/view.h>

#endif
