"""Training version of src/engine/ranker/network.ts. A batch concatenates the rows of variable-size examples."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

ROLE_COUNT = 5
VOTE_SCALE = 300


@dataclass
class Batch:
    draft: Tensor
    messages: Tensor
    candidates: Tensor
    message_example: Tensor  # The example index of each row.
    candidate_example: Tensor
    links: Tensor  # Rows of message, candidate and role.
    labels: Tensor  # 0 for a non-recipient, 1 for To, 2 for Cc; plus 4 for the next recipient entered.


@dataclass
class Shape:
    message_width: int = 24
    heads: int = 8
    candidate_width: int = 64
    hidden_width: int = 24
    dropout: float = 0.2


def sum_by_group(values: Tensor, group_index: Tensor, group_count: int) -> Tensor:
    return values.new_zeros(group_count, *values.shape[1:]).index_add(0, group_index, values)


def softmax_by_example(logits: Tensor, example_index: Tensor, example_count: int) -> Tensor:
    """Applies softmax within each example, with an implicit extra logit of 0 for the null class."""
    odds = logits.clamp(max=30).exp()
    return odds / (1 + sum_by_group(odds, example_index, example_count)).index_select(0, example_index)


class Network(nn.Module):
    def __init__(self, draft: int, messages: int, candidates: int, shape: Shape) -> None:
        super().__init__()
        self.dropout = shape.dropout
        matrices = {
            "draftToMessage": (draft, shape.message_width),
            "messageIn": (messages, shape.message_width),
            "heads": (shape.message_width, shape.heads),
            "draftToCandidate": (draft, shape.candidate_width),
            "candidateIn": (candidates, shape.candidate_width),
            "votesIn": (2 * shape.heads, shape.candidate_width),
            "salience": (shape.candidate_width, 1),
            "rivalsIn": (shape.candidate_width, shape.hidden_width),
            "hidden": (shape.candidate_width, shape.hidden_width),
            "out": (shape.hidden_width, 2),
        }
        self.weights = nn.ParameterDict(
            {name: torch.randn(size) / math.sqrt(size[0]) for name, size in matrices.items()}
        )
        self.weights["messageBias"] = torch.zeros(shape.message_width)
        self.weights["headBias"] = torch.zeros(shape.heads)
        self.weights["roleGains"] = torch.randn(ROLE_COUNT, shape.heads)
        self.weights["candidateBias"] = torch.zeros(shape.candidate_width)
        self.weights["hiddenBias"] = torch.zeros(shape.hidden_width)
        self.weights["outBias"] = torch.tensor([-4.0, 0.0])

    def forward(self, batch: Batch) -> Tensor:
        weights, example_count = self.weights, len(batch.draft)

        def apply_linear(shared: Tensor, example_index: Tensor, rows: Tensor, matrix: Tensor) -> Tensor:
            return torch.addmm(shared.index_select(0, example_index), rows, matrix)

        base = batch.draft @ weights["draftToMessage"] + weights["messageBias"]
        hidden = apply_linear(base, batch.message_example, batch.messages, weights["messageIn"]).relu()
        attention = softmax_by_example(
            hidden @ weights["heads"] + weights["headBias"], batch.message_example, example_count
        )
        message, candidate, role = batch.links
        link_votes = attention.index_select(0, message) * weights["roleGains"].sigmoid().index_select(0, role)
        votes = sum_by_group(link_votes, candidate, len(batch.candidates))
        votes = torch.cat([votes, torch.log1p(VOTE_SCALE * votes) / math.log1p(VOTE_SCALE)], 1)

        base = batch.draft @ weights["draftToCandidate"] + weights["candidateBias"]
        profiles = torch.addmm(
            apply_linear(base, batch.candidate_example, batch.candidates, weights["candidateIn"]),
            votes,
            weights["votesIn"],
        ).relu()
        if self.training and self.dropout:
            # All candidates of an example share one dropout mask, so that their scores remain comparable.
            mask = nn.functional.dropout(torch.ones_like(base), self.dropout)
            profiles = profiles * mask.index_select(0, batch.candidate_example)
        salience = softmax_by_example(profiles @ weights["salience"], batch.candidate_example, example_count)
        context = (
            sum_by_group(salience * profiles, batch.candidate_example, example_count) @ weights["rivalsIn"]
            + weights["hiddenBias"]
        )
        return (
            apply_linear(context, batch.candidate_example, profiles, weights["hidden"]).relu() @ weights["out"]
            + weights["outBias"]
        )

    def export_weights(self) -> dict[str, list[float]]:
        values = {name: value.sigmoid() if name == "roleGains" else value for name, value in self.weights.items()}
        return {name: [round(number, 4) for number in value.flatten().tolist()] for name, value in values.items()}
