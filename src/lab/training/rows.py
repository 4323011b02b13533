"""Fits the row model, a conditional logit, by Newton's method.

Each line of input is a list of folds, each a list of the RowExample of rows.ts. Each line of output has the weights
without each fold in turn, and then those from all folds.
"""

import json
import sys

import numpy as np

L2_PENALTY = 1e-3
NEWTON_STEP_COUNT = 8


def fit_weights(inputs: np.ndarray, is_present: np.ndarray, targets: np.ndarray, shares: np.ndarray) -> list[float]:
    """`inputs` is examples x candidates x columns. Column 0 is the ranker's log odds, and has no penalty."""
    column_count = inputs.shape[2]
    weights = np.eye(column_count)[0]
    penalty = L2_PENALTY * np.diag(1 - weights)
    target_inputs = inputs[np.arange(len(inputs)), targets]
    for _ in range(NEWTON_STEP_COUNT):
        logits = np.where(is_present, inputs @ weights, -np.inf)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        probabilities = odds / odds.sum(1, keepdims=True)
        means = np.einsum("ec,ecf->ef", probabilities, inputs)
        gradient = shares @ (means - target_inputs) + penalty @ weights
        deviations = (inputs - means[:, None]) * np.sqrt(probabilities * shares[:, None])[..., None]
        deviations = deviations.reshape(-1, column_count)
        weights = weights - np.linalg.solve(deviations.T @ deviations + penalty, gradient)
    # The order is independent of scale, so the weight of the log odds is normalised to 1.
    return (weights[1:] / weights[0]).round(4).tolist()


def fit_folds(folds: list[list[dict]]) -> list[list[float]]:
    examples = [example for fold in folds for example in fold]
    fold_indexes = np.repeat(np.arange(len(folds)), [len(fold) for fold in folds])
    candidate_counts = np.array([len(example["inputs"]) for example in examples])
    is_present = np.arange(candidate_counts.max()) < candidate_counts[:, None]
    inputs = np.zeros((*is_present.shape, len(examples[0]["inputs"][0])))
    inputs[is_present] = [row for example in examples for row in example["inputs"]]
    targets = np.array([example["targetIndex"] for example in examples])
    example_weights = np.array([example["weight"] for example in examples])
    fold_weights = [example_weights * (fold_indexes != held_out) for held_out in range(len(folds) + 1)]
    return [fit_weights(inputs, is_present, targets, weights / weights.sum()) for weights in fold_weights]


for line in sys.stdin:
    print(json.dumps(fit_folds(json.loads(line))), flush=True)
