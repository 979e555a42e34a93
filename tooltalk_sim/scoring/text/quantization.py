"""Makes a transformer small and quick on a CPU. It imports torch, so import it late."""

import warnings
from typing import Any

import torch
from torch.ao import quantization


def for_the_cpu(model: Any) -> Any:
    """The blocks' weights go to eight bits. The word vectors stay as stored, since few of them are ever read."""
    words = model.get_input_embeddings()
    words.register_forward_hook(lambda module, given, result: result.float())
    for name, module in list(model.named_modules()):
        if hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(_only_distances_in_use, with_kwargs=True)
        if isinstance(module, torch.nn.Linear) and ".layer." in name:
            model.set_submodule(name, _EightBitLinear(module))
        elif module is not words and not list(module.children()):
            module.float()
    return model


class _EightBitLinear(torch.nn.Module):  # type: ignore[misc]
    """Each token has its own scale. A few have huge values, and with one scale for all the model reads nothing."""

    def __init__(self, linear: Any) -> None:
        super().__init__()
        self.offset = 0 if linear.bias is None else linear.bias.detach().float()
        linear.bias = None
        with warnings.catch_warnings(action="ignore"):
            how = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
            self.product = quantization.quantize_dynamic(torch.nn.Sequential(linear.float()), how, inplace=True)
        linear.weight = None

    def forward(self, tokens: torch.Tensor) -> Any:
        scales = tokens.abs().amax(-1, keepdim=True).clamp_min(1e-6)
        return self.product(tokens / scales).mul_(scales).add_(self.offset)


def _only_distances_in_use(attention: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """DeBERTa weighs each token at 512 distances, which is nearly half of its work on a short text."""
    distances = kwargs["rel_embeddings"]
    middle = len(distances) // 2
    attention.pos_ebd_size = span = min(args[0].shape[1], middle)
    return args, kwargs | {"rel_embeddings": distances[middle - span : middle + span]}
