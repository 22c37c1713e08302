"""Expert. `judgement` is its front; only the trainer sees the kernel and its arrays."""
