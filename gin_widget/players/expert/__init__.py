"""Expert. Other code uses it through `judgement`; only the trainer sees its arrays."""
