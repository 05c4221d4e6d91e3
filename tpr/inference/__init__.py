"""The tensor engine: the primitives by binding, unbinding and contraction, batched across stories."""

from tpr.inference.engine import TensorEngine
from tpr.inference.space import Encoding

__all__ = ["Encoding", "TensorEngine"]
