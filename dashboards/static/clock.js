// Frames as the game's clock shows them.

const FRAME_MS = 42;

const secondsAt = (frame) => Math.floor((frame * FRAME_MS) / 1000);
const frameAt = (seconds) => Math.ceil((seconds * 1000) / FRAME_MS);
const clockAt = (frame) => `${Math.floor(secondsAt(frame) / 60)}:${String(secondsAt(frame) % 60).padStart(2, "0")}`;
