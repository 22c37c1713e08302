"""The user's data folder. Nothing else reads or writes there."""
