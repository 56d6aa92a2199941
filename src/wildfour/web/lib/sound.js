// Sound effects. All are synthesised, so no audio file is downloaded.

import { preferences } from "./storage.js";

/** @type {Record<string, number[]>} Pitches, in semitones from A4. */
const MELODIES = {
  turn: [3, 10],
  uno: [3, 7, 10, 15],
  skip: [2, -5],
  reverse: [-2, 5, -2],
  wild: [7, 10, 14, 19],
  penalty: [-9, -12, -17],
  caught: [9, 3, 9, 3],
  error: [-19],
  emote: [15],
  won: [3, 7, 10, 15, 10, 15, 19, 22],
  lost: [7, 3, 0, -2],
};
const NOTE_SECONDS = 0.095;

/** @type {AudioContext | undefined} */
let audioContext;

// An AudioContext needs a user gesture to start, and again after a phone has slept.
for (const eventType of ["click", "keydown"]) {
  addEventListener(
    eventType,
    () => preferences.sound && (audioContext ??= new AudioContext()).resume(),
  );
}

/** Requests the player's attention with a sound and a vibration. @param {number} delayMs */
export function signalTurn(delayMs = 0) {
  playSound("turn", delayMs);
  if (preferences.vibration) navigator.vibrate?.(80); // Not all browsers implement `vibrate`.
}

/** @param {string} name A key of `MELODIES`, or "card". @param {number} delayMs */
export function playSound(name, delayMs = 0) {
  if (!preferences.sound || audioContext?.state !== "running") return;
  const startTime = audioContext.currentTime + delayMs / 1000;
  if (name === "card") return playCardSound(audioContext, startTime);
  for (const [index, pitch] of MELODIES[name].entries())
    playTone(audioContext, pitch, startTime + index * NOTE_SECONDS);
}

/** @param {AudioContext} context @param {number} pitch @param {number} startTime */
function playTone(context, pitch, startTime) {
  const oscillator = new OscillatorNode(context, {
    type: "triangle",
    frequency: 440 * 2 ** (pitch / 12),
  });
  oscillator.connect(createEnvelope(context, 0.16, startTime, 0.4));
  oscillator.start(startTime);
  oscillator.stop(startTime + 0.4);
}

/**
 * Plays a short burst of band-pass filtered noise.
 * @param {AudioContext} context @param {number} startTime
 */
function playCardSound(context, startTime) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    buffer.getChannelData(0).map(() => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const frequency = 1500 + Math.random() * 900;
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))
    .connect(createEnvelope(context, 0.5, startTime, 0.1));
  noise.start(startTime);
}

/**
 * @param {AudioContext} context @param {number} peakGain @param {number} startTime
 * @param {number} durationSeconds
 */
function createEnvelope(context, peakGain, startTime, durationSeconds) {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, startTime);
  envelope.gain.linearRampToValueAtTime(peakGain, startTime + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, startTime + durationSeconds);
  envelope.connect(context.destination);
  return envelope;
}
