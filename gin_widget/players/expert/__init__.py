"""Expert. Outside this package, only the trainer reaches past `judgement`, `rollouts` and `jit`."""
