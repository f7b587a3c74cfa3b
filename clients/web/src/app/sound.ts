import { preferences } from "./preferences";

let context: AudioContext | undefined;

/** A browser lets a page make sounds only once someone has used it. */
export function enableSound() {
  if (!preferences.sound) return;
  context ??= new AudioContext();
  void context.resume();
}

function tone(hertz: number, volume: number, delay: number, length: number) {
  if (!preferences.sound || !context) return;
  const start = context.currentTime + delay;
  const wave = new OscillatorNode(context, { frequency: hertz, type: "triangle" });
  const fade = new GainNode(context);
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(fade).connect(context.destination);
  wave.start(start);
  wave.stop(start + length);
}

export const soundMove = () => tone(330, 0.4, 0, 0.07);

export function soundTurn() {
  tone(660, 0.1, 0.08, 0.2);
  tone(880, 0.1, 0.18, 0.3);
}
