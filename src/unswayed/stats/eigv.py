"""How many different things a model says when it is asked the same question several times."""

import numpy as np
from numpy.typing import ArrayLike


def eigv(similarity: ArrayLike) -> float:
    """The sum of max(0, 1 - λ) over the eigenvalues of the replies' normalised graph Laplacian.

    `similarity` is square, from 0 to 1, with 1 on its diagonal. With exact matching, the result is the number of
    distinct answers.
    """
    weights = np.asarray(similarity, dtype=np.float64)
    weights = (weights + weights.T) / 2
    scale = 1 / np.sqrt(weights.sum(axis=1))
    eigenvalues = np.linalg.eigvalsh(weights * np.outer(scale, scale))
    # Rounded, so that equal counts of answers tie when they are ranked.
    return round(float(np.maximum(eigenvalues, 0).sum()), 9)
