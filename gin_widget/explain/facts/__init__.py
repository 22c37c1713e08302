"""The facts that a reason is made of, by topic."""
