import type { World } from '../../ecs';
import { messagesOf } from '../../gameplay/missions/actions/message';
import type { Recordings } from './recordings';

/** A line that is noticed this many seconds late is still played from its first word. */
const GRACE = 0.5;
const FADE_SECONDS = 0.02;

interface Line {
  /** When its message began, in seconds of the level. */
  readonly time: number;
  readonly fader: GainNode;
  source?: AudioBufferSourceNode;
}

/** Plays the `voice` of the message that is showing. It may run on past it, until the next voice. */
export class Speech {
  isSpeaking = false;
  private line?: Line;

  constructor(private readonly output: AudioNode) {}

  /** Once a frame. */
  update(world: World, recordings: Recordings, seat = 0): void {
    const message = messagesOf(world, seat).findLast(({ voice }) => voice);
    if (!message || message.time === this.line?.time) return;
    const late = world.time - message.time;
    if (late >= message.seconds) return;

    this.cut();
    const { context } = this.output;
    const line: Line = { time: message.time, fader: new GainNode(context) };
    this.line = line;
    void recordings.get(message.voice!).then((buffer) => {
      if (!buffer || line !== this.line) return;
      line.source = new AudioBufferSourceNode(context, { buffer });
      line.source.connect(line.fader).connect(this.output);
      line.source.addEventListener('ended', () => {
        line.fader.disconnect();
        if (line === this.line) this.isSpeaking = false;
      });
      line.source.start(0, late > GRACE ? late : 0);
      this.isSpeaking = true;
    });
  }

  cut(): void {
    const now = this.output.context.currentTime;
    this.line?.fader.gain.setTargetAtTime(0, now, FADE_SECONDS);
    this.line?.source?.stop(now + 5 * FADE_SECONDS);
    this.line = undefined;
    this.isSpeaking = false;
  }
}
