"""Adam with decoupled weight decay (Loshchilov and Hutter, 2019), for NumPy arrays."""

from collections.abc import Sequence

import numpy as np

from ..styles.chooser import Floats

MOMENTUM, SMOOTHING = 0.9, 0.995


class Adam:
    def __init__(self, parameters: Sequence[Floats], decay: float) -> None:
        self._parameters, self._decay = parameters, decay
        self._means = [np.zeros_like(parameter) for parameter in parameters]
        self._squares = [np.zeros_like(parameter) for parameter in parameters]
        self._steps = 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        """Changes the parameters in place."""
        self._steps += 1
        for parameter, gradient, mean, square in zip(
            self._parameters, gradients, self._means, self._squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - SMOOTHING) * (gradient**2 - square)
            spread = np.sqrt(square / (1 - SMOOTHING**self._steps)) + 1e-7
            parameter -= rate * (mean / spread + self._decay * parameter)
