// Unreal's header tool writes the real one.
