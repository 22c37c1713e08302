"""What is played or studied, as commands in and scenes out. Nothing here knows of widgets."""
