"""What the encoder deepset/gbert-base makes of sentences. Only its sentence embeddings need PyTorch."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import track
from safetensors import safe_open

from shared.errors import SetupError

ENCODER = "deepset/gbert-base"
# The middle of the encoder knows as much about difficulty as all of it, at half the cost.
LAYER = 6
_BATCH = 32


def vocabulary_file() -> Path:
    return Path(hf_hub_download(ENCODER, "vocab.txt"))


@cache
def unit_piece_embeddings() -> NDArray[np.float32]:
    """The direction of the encoder's input vector for each word piece."""
    with safe_open(hf_hub_download(ENCODER, "model.safetensors"), framework="numpy") as weights:
        embeddings = weights.get_tensor("bert.embeddings.word_embeddings.weight")
    embeddings = embeddings - embeddings.mean(axis=0)
    return np.asarray(embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True))


def sentence_embeddings(texts: Sequence[str]) -> NDArray[np.float32]:
    """The mean of each sentence's pieces in context. They take long, so they are kept in the user's cache."""
    key = hashlib.sha256("\n".join([ENCODER, str(LAYER), *texts]).encode()).hexdigest()[:16]
    file = user_cache_path("lesbar", ensure_exists=True) / f"embeddings-{key}.npy"
    if not file.exists():
        partial = file.with_suffix(".partial.npy")
        np.save(partial, _encode(texts))
        partial.replace(file)
    return np.asarray(np.load(file))


def _encode(texts: Sequence[str]) -> NDArray[np.float32]:
    try:
        import torch
        from transformers import AutoTokenizer, BertModel
    except ImportError as error:
        raise SetupError("The teacher needs PyTorch: install Lesbar with the extra 'teacher'.") from error

    tokenizer = AutoTokenizer.from_pretrained(ENCODER, tokenizer_type="bert")
    encoder = BertModel.from_pretrained(ENCODER, num_hidden_layers=LAYER, add_pooling_layer=False)
    by_length = np.argsort([len(pieces) for pieces in tokenizer(list(texts))["input_ids"]], kind="stable")
    embeddings = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    with torch.inference_mode():
        for start in track(range(0, len(texts), _BATCH), "Encoding", console=Console(stderr=True)):
            rows = by_length[start : start + _BATCH]
            batch = tokenizer(
                [texts[row] for row in rows], padding=True, truncation=True, return_tensors="pt"
            )
            mask = batch["attention_mask"].unsqueeze(-1)
            embeddings[rows] = ((encoder(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy()
    return embeddings
