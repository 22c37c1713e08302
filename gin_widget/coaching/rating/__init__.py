"""How good a player is, going by the quality of their moves."""
