import { Mixer } from './mixer';
import { SAMPLE_RATE } from './synthesizer';

/** An audio context that can be frozen, with each sound where it is. Make it within a gesture. */
export class Output {
  readonly context = new AudioContext({ sampleRate: SAMPLE_RATE });
  readonly mixer: Mixer;
  /** False from asking to resume until that is granted, or there is a new reason to ask. */
  mayResume = true;

  constructor(volume: number) {
    this.mixer = new Mixer(this.context, volume);
  }

  get isRunning(): boolean {
    return this.context.state === 'running';
  }

  run(isWanted: boolean): void {
    if (isWanted === this.isRunning) return;
    if (!isWanted) {
      this.context.suspend().catch(() => {});
    } else if (this.mayResume) {
      this.mayResume = false;
      // iOS refuses after a call or a switch of apps. It is silent until the next gesture.
      this.context.resume().then(
        () => (this.mayResume = true),
        () => {},
      );
    }
  }
}
