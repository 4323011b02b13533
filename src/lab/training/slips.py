"""Fits the send check's network. Reads JSON lines of {"right": rows, "wrong": rows} and writes lines of weights."""

import json
import sys
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

# The max_iter limit is intentional: early stopping regularises the network.
warnings.simplefilter("ignore", ConvergenceWarning)

NETWORK_COUNT = 4
HIDDEN_SIZE = 12


def fit_ensemble(features: list[list[float]], labels: list[int]) -> dict[str, np.ndarray]:
    """Fits NETWORK_COUNT networks from different seeds, and merges them into one that returns their mean logit."""
    networks = [
        MLPClassifier((HIDDEN_SIZE,), solver="lbfgs", alpha=3, max_iter=200, random_state=seed).fit(features, labels)
        for seed in range(NETWORK_COUNT)
    ]
    return {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hiddenBias": np.hstack([network.intercepts_[0] for network in networks]),
        "out": np.vstack([network.coefs_[1] for network in networks]) / NETWORK_COUNT,
        "outBias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }


for line in sys.stdin:
    rows = json.loads(line)
    weights = fit_ensemble(rows["right"] + rows["wrong"], [0] * len(rows["right"]) + [1] * len(rows["wrong"]))
    print(json.dumps({name: values.flatten().round(4).tolist() for name, values in weights.items()}), flush=True)
