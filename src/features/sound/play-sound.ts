import type { Game } from '../../page/game';

/** Where each page's sounds go in. The sound feature sets it once the browser allows sound. */
export const soundOutputs = new WeakMap<Game, AudioNode>();

/**
 * Plays a clip once, from no place in the world, at the player's volume. It is silent while the game
 * is paused, before the first key press or click, and in a game that does not list `sound`.
 */
export function playSound(game: Game, buffer: AudioBuffer, { volume = 1, pitch = 1 } = {}): void {
  const output = soundOutputs.get(game);
  if (output && game.clock.isRunning) playClip(output, buffer, { volume, pitch });
}

export function playClip(
  output: AudioNode,
  buffer: AudioBuffer,
  { volume, pitch }: { volume: number; pitch: number },
): AudioBufferSourceNode {
  const source = new AudioBufferSourceNode(output.context, { buffer, playbackRate: pitch });
  source.connect(new GainNode(output.context, { gain: volume })).connect(output);
  source.start();
  return source;
}
