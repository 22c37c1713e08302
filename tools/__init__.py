"""Programs that make the generated parts of the manual."""
