"""The gin-widget command, and the builder of the JupyterLite site."""
