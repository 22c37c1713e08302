"""The page of `gin-widget serve`, where anyone with its link opens a table."""
