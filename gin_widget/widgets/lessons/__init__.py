"""The widgets that lessons are made of."""
