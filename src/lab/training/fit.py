"""Fits networks to the examples that examples.ts wrote.

Each line of input is a Job of fitting.ts, and each line of output its network's weights.
"""

import json
import random
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from network import Batch, Network, Shape, sum_by_group
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

PARTS = ("draft", "messages", "candidates")


@dataclass
class Schedule:
    epochs: int = 7
    batch_size: int = 48
    learning_rate: float = 0.015
    weight_decay: float = 0.15
    pointwise: float = 0.2
    seed: int = 1


@dataclass
class Example:
    row_counts: dict
    draft: Tensor
    messages: Tensor
    candidates: Tensor
    links: Tensor
    labels: Tensor


@cache
def load_examples(path: str) -> tuple[dict[str, list[str]], list[Example]]:
    manifest = json.loads(Path(f"{path}.json").read_text())
    numbers = torch.from_numpy(np.fromfile(f"{path}.bin", dtype=np.float32))
    draft, messages, candidates = (len(manifest["features"][part]) for part in PARTS)
    examples, offset = [], 0
    for row_counts in manifest["examples"]:
        shapes = [
            (1, draft),
            (row_counts["messages"], messages),
            (row_counts["candidates"], candidates),
            (row_counts["links"], 3),
            (row_counts["candidates"], 1),
        ]
        parts = []
        for rows, columns in shapes:
            parts.append(numbers[offset : offset + rows * columns].view(rows, columns))
            offset += rows * columns
        examples.append(Example(row_counts, *parts[:3], parts[3].long(), parts[4].flatten().long()))
    return manifest["features"], examples


def collate_batch(examples: list[Example]) -> Batch:
    messages = torch.tensor([len(example.messages) for example in examples])
    candidates = torch.tensor([len(example.candidates) for example in examples])
    links = torch.tensor([len(example.links) for example in examples])
    starts = torch.stack(
        [messages.cumsum(0) - messages, candidates.cumsum(0) - candidates, torch.zeros_like(candidates)], 1
    )

    def concat_part(part: str) -> Tensor:
        return torch.cat([getattr(example, part) for example in examples])

    return Batch(
        *(concat_part(part) for part in PARTS),
        torch.repeat_interleave(messages),
        torch.repeat_interleave(candidates),
        (concat_part("links") + starts.repeat_interleave(links, 0)).T.contiguous(),
        concat_part("labels"),
    )


def compute_loss(outputs: Tensor, batch: Batch, schedule: Schedule) -> Tensor:
    """Sums the listwise, next-recipient, pointwise calibration and To/Cc losses, averaged over the batch."""
    logits, cc_logits = outputs.T
    example_index, example_count = batch.candidate_example, len(batch.draft)
    positive = (batch.labels > 0).float()
    positive_count = sum_by_group(positive, example_index, example_count).clamp(min=1).index_select(0, example_index)
    odds = logits.clamp(max=30).exp()
    negative_odds = sum_by_group(odds * (1 - positive), example_index, example_count).index_select(0, example_index)
    listwise = positive / positive_count * (torch.log(odds + negative_odds + 1e-9) - logits)
    pointwise = log_loss(logits, positive, reduction="none") / positive_count.sqrt()
    field = positive / positive_count * log_loss(cc_logits, (batch.labels % 4 == 2).float(), reduction="none")
    all_odds = sum_by_group(odds, example_index, example_count).index_select(0, example_index)
    order = (batch.labels > 4) * (torch.log(all_odds + 1e-9) - logits)
    return (listwise + 0.5 * order + schedule.pointwise * pointwise + 0.3 * field).sum() / example_count


def fit_network(
    features: dict[str, list[str]], examples: list[Example], masked_groups: list[str], shape: Shape, schedule: Schedule
) -> Network:
    torch.manual_seed(schedule.seed)
    shuffler = random.Random(schedule.seed)
    network = Network(*(len(features[part]) for part in PARTS), shape)
    inputs = {
        "draftToMessage": "draft",
        "draftToCandidate": "draft",
        "messageIn": "messages",
        "candidateIn": "candidates",
    }
    masked_rows = {
        matrix: torch.tensor([name.split(".")[0] in masked_groups for name in features[part]])
        for matrix, part in inputs.items()
    }
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=schedule.weight_decay, fused=True)
    starts = range(0, len(examples), schedule.batch_size)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, schedule.learning_rate, total_steps=schedule.epochs * len(starts), pct_start=0.1
    )
    for _ in range(schedule.epochs):
        examples = shuffler.sample(examples, len(examples))
        for start in starts:
            batch = collate_batch(examples[start : start + schedule.batch_size])
            optimiser.zero_grad()
            compute_loss(network(batch), batch, schedule).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step()
            scheduler.step()
            for matrix, rows in masked_rows.items() if masked_groups else []:
                network.weights[matrix].data[rows] = 0
    return network.eval()


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for job in map(json.loads, sys.stdin):
        features = load_examples(job["examples"][0])[0]
        examples = [example for path in job["examples"] for example in load_examples(path)[1]]
        if job.get("rankingOnly"):
            examples = [example for example in examples if example.labels.any()]
        masked_groups = [job["without"]] if "without" in job else []
        network = fit_network(features, examples, masked_groups, Shape(), Schedule())
        print(json.dumps(network.export_weights()), flush=True)


if __name__ == "__main__":
    main()
