"""Expert's reasoning, as steps to go through one at a time."""
