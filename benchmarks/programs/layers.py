"""Small network layers, in float32 where they are only evaluated and in float64 where one is trained."""

import numpy as np

from .program import Arguments, Array, Module, Program, Results


def softmax_of(xp: Module, x: Array) -> Array:
    e = xp.exp(x - x.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def softmax(xp: Module, logits: Array, labels: Array, trials: int) -> Results:
    """A classifier is calibrated by finding its loss at each of several temperatures."""
    rows = xp.arange(len(labels))
    losses = xp.zeros(trials, dtype=xp.float32)
    for trial in range(trials):
        probabilities = softmax_of(xp, logits / (0.5 + 0.05 * trial))
        losses[trial] = -xp.log(probabilities[rows, labels]).mean()
    return losses, probabilities


def scores(rng: np.random.Generator, n: int, classes: int, trials: int) -> Arguments:
    return rng.standard_normal((n, classes), dtype=np.float32), rng.integers(0, classes, n), trials


def layer_norm(xp: Module, x: Array, gains: Array, biases: Array) -> Results:
    """Each of a stack of residual blocks normalises the rows, scales and shifts them, and rectifies them."""
    for gain, bias in zip(gains, biases, strict=True):
        mean = x.mean(axis=-1, keepdims=True)
        variance = ((x - mean) ** 2).mean(axis=-1, keepdims=True)
        y = (x - mean) / xp.sqrt(variance + 1e-5) * gain + bias
        x = x + xp.maximum(y, 0)
    return (x,)


def activations(rng: np.random.Generator, n: int, width: int, depth: int) -> Arguments:
    gains, biases = 0.1 * rng.standard_normal((2, depth, width), dtype=np.float32)
    return rng.standard_normal((n, width), dtype=np.float32), gains, biases


def perceptron(xp: Module, x: Array, targets: Array, w1: Array, w2: Array, batch: int, epochs: int) -> Results:
    """A classifier with one hidden layer is trained by gradient descent, a batch at a time."""
    b1 = xp.zeros(w1.shape[1])
    b2 = xp.zeros(w2.shape[1])
    rate = 0.1
    for _ in range(epochs):
        for start in range(0, len(x), batch):
            inputs = x[start : start + batch]
            hidden = xp.tanh(inputs @ w1 + b1)
            error = (softmax_of(xp, hidden @ w2 + b2) - targets[start : start + batch]) / batch
            hidden_error = (error @ w2.T) * (1 - hidden**2)
            w2 -= rate * (hidden.T @ error)
            b2 -= rate * error.sum(axis=0)
            w1 -= rate * (inputs.T @ hidden_error)
            b1 -= rate * hidden_error.sum(axis=0)
    return w1, b1, w2, b2


def training_set(rng: np.random.Generator, n: int, width: int, batch: int, epochs: int) -> Arguments:
    x = rng.standard_normal((n, width))
    w1, w2 = (rng.standard_normal((width, outputs)) / width**0.5 for outputs in (width, 10))
    return x, np.eye(10)[rng.integers(0, 10, n)], w1, w2, batch, epochs


def convolution(xp: Module, x: Array, filters: Array) -> Results:
    """Layers of 3 x 3 filters are applied as sums of shifted slices, and the last is pooled. Channels come last."""
    for weights in filters:
        n, height, width, _ = x.shape
        out = xp.zeros((n, height - 2, width - 2, weights.shape[-1]), dtype=x.dtype)
        for i in range(3):
            for j in range(3):
                out += xp.tensordot(x[:, i : i + height - 2, j : j + width - 2, :], weights[i, j], axes=1)
        x = xp.maximum(out, 0)
    n, height, width, channels = x.shape
    return (x.reshape(n, height // 2, 2, width // 2, 2, channels).max(axis=(2, 4)),)


def pictures(rng: np.random.Generator, n: int, side: int, channels: int, depth: int) -> Arguments:
    filters = rng.standard_normal((depth, 3, 3, channels, channels), dtype=np.float32) * (2 / (9 * channels)) ** 0.5
    return rng.random((n, side, side, channels), dtype=np.float32), filters


PROGRAMS = [
    Program(softmax, scores, gpu=(8192, 1000, 50), cpu=(2048, 1000, 10), tiny=(6, 10, 2), large=True),
    Program(layer_norm, activations, gpu=(8192, 768, 64), cpu=(2048, 768, 12), tiny=(6, 12, 2), large=True),
    Program(perceptron, training_set, gpu=(8192, 256, 256, 3), cpu=(2048, 128, 128, 2), tiny=(8, 6, 4, 1)),
    Program(convolution, pictures, gpu=(48, 64, 32, 12), cpu=(12, 64, 32, 3), tiny=(2, 8, 3, 2), large=True),
]
