"""The rules of Gin Rummy, in the standard library alone."""
