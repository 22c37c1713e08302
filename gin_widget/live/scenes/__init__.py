"""The parts of a scene that the widgets share. js/src/scene.ts has the same shapes."""
