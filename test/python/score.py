"""Scores examples with the training network. Reads JSON lines of weights and features, and writes lines of scores."""

import json
import sys
from pathlib import Path

import torch

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "src" / "lab" / "training"))
from network import Batch, Network, Shape

for request in map(json.loads, sys.stdin):
    weights, widths = request["weights"], request["widths"]
    shape = Shape(*(len(weights[name]) for name in ("messageBias", "headBias", "candidateBias", "hiddenBias")))
    network = Network(widths["draft"], widths["messages"], widths["candidates"], shape).eval()
    for name, parameter in network.weights.items():
        values = torch.tensor(weights[name]).view(parameter.shape)
        parameter.data = values.logit() if name == "roleGains" else values.float()
    draft, messages, candidates = (
        torch.tensor(request[part]).float().view(-1, widths[part]) for part in ("draft", "messages", "candidates")
    )
    message_example, candidate_example = (torch.zeros(len(rows), dtype=torch.long) for rows in (messages, candidates))
    links = torch.tensor(request["links"], dtype=torch.long).view(-1, 3).T
    batch = Batch(draft, messages, candidates, message_example, candidate_example, links, torch.empty(0))
    print(json.dumps(network(batch).T.tolist()), flush=True)
