// Plays as a designer does. Run by .ci/browser. Nothing here is timed: each test waits for what it expects.
import "./play/fight.js";
import "./play/sliders.js";
import "./play/saves.js";
