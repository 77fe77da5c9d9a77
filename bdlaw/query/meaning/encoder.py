"""Turns a text into a vector, with a sentence model in ONNX form, on this machine."""

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from bdlaw.model.errors import InputError
from bdlaw.store.meanings import StoredModel

Vectors = NDArray[np.float32]
STORED_AS = np.dtype("<f2")
_MOST_TOKENS = 160


class Encoder:
    """Threads may share it. A text's vector does not depend on what else is encoded."""

    def __init__(self, model: StoredModel) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(
                model.weights, options, providers=["CPUExecutionProvider"]
            )
            tokenizer = Tokenizer.from_str(model.tokenizer)
            tokenizer.truncation, tokenizer.padding = Truncation(max_length=_MOST_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.size = len(self.encode("a kite"))
        except Exception as error:  # the libraries share no kind of error
            cause = str(error).strip().partition("\n")[0][:200]
            raise InputError(
                f"{model.name} is not a sentence model in ONNX form: {cause}"
            ) from None

    def encode(self, text: str) -> Vectors:
        """The mean of its tokens' vectors, at a length of 1."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        (tokens,), *_ = self._session.run(None, {name: given[name] for name in self._inputs})
        mean: Vectors = tokens.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def packed(self, text: str) -> bytes:
        return self.encode(text).astype(STORED_AS).tobytes()
