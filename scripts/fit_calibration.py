"""Fits the networks that calibrate the reliabilities of `bccd`, and prints them as a C++ header.

It reads the output of experiments/calibration/cases.cpp. docs/development.md has the commands.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Array = NDArray[np.float64]

HIDDEN_UNITS = 15
WEIGHT_DECAY = 6.0
OPENING = f"""#pragma once

#include <array>

// scripts/fit_calibration.py writes this file.
namespace quadrat::bccd {{

inline constexpr std::size_t kHiddenUnits = {HIDDEN_UNITS};

/// The last of the biases and of each feature's weights belongs to the output.
template <std::size_t Features>
struct CalibrationWeights {{
  std::array<double, Features> lowest;
  std::array<double, Features> highest;
  std::array<std::array<double, kHiddenUnits + 1>, Features> inputs;
  std::array<double, kHiddenUnits + 1> biases;
  std::array<double, kHiddenUnits> outputs;
}};
"""


def fitted(features: Array, is_true: Array, rivals: int) -> tuple[Array, Array]:
    """Returns the weights of the features and of a constant, and those of the hidden units.

    Of each `rivals` successive cases, at most one is true.
    """
    inputs = np.column_stack([features, np.ones(len(features))])

    def unpacked(weights: Array) -> tuple[Array, Array]:
        return weights[HIDDEN_UNITS:].reshape(inputs.shape[1], -1), weights[:HIDDEN_UNITS]

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        first, second = unpacked(weights)
        sums = inputs @ first
        scale = 1 / np.sqrt(1 + sums[:, :-1] ** 2)
        hidden = sums[:, :-1] * scale
        logit = hidden @ second + sums[:, -1]
        odds = np.exp(logit.clip(max=50)).reshape(-1, rivals)
        total = 1 + odds.sum(axis=1, keepdims=True)
        error = (odds / total).ravel() - is_true
        back = np.column_stack([np.outer(error, second) * scale * scale * scale, error])
        gradient = np.concatenate([error @ hidden, (inputs.T @ back).ravel()])
        loss = np.log(total).sum() - is_true @ logit.clip(max=50)
        return loss + WEIGHT_DECAY * weights @ weights, gradient + 2 * WEIGHT_DECAY * weights

    start = np.random.default_rng(0).normal(
        0, 0.2, HIDDEN_UNITS + inputs.shape[1] * (HIDDEN_UNITS + 1)
    )
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 300})
    return unpacked(best.x)


def braced(values: Iterable[float]) -> str:
    return "{" + ", ".join(f"{value:.4g}" for value in values) + "}"


def definition(name: str, cases: Array, rivals: int) -> str:
    lowest, highest = np.quantile(cases[:, 1:], [0.001, 0.999], axis=0)
    features = cases[:, 1:].clip(lowest, highest)
    mean, deviation = features.mean(axis=0), features.std(axis=0)
    first, second = fitted((features - mean) / deviation, cases[:, 0], rivals)
    inputs = first[:-1] / deviation[:, None]
    parts = [
        *map(braced, (lowest, highest)),
        "{{" + ", ".join(map(braced, inputs)) + "}}",
        *map(braced, (first[-1] - mean @ inputs, second)),
    ]
    return f"inline constexpr CalibrationWeights<{len(mean)}> {name}{{{', '.join(parts)}}};\n"


def main() -> None:
    cases = defaultdict(list)
    for kind, *numbers in map(str.split, sys.stdin):
        cases[kind].append(list(map(float, numbers)))
    print(OPENING)
    for kind, rivals in (("edge", 1), ("cause", 2)):
        print(definition(f"k{kind.title()}Weights", np.array(cases[kind]), rivals))
    print("}  // namespace quadrat::bccd")


if __name__ == "__main__":
    main()
