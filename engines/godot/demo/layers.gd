class_name Layers
## The masks of the physics layers that the project's settings name.

const COVER: int = 1 << 0
const PLAYER: int = 1 << 1
const GROUND: int = 1 << 3
