"""Play by link: the listener, and the client that `gin.join` uses."""
