import { decodeSound } from './synthesizer';

/** A minute of music takes 23 MB once it is decoded. */
const MAX_KEPT = 6;

/** A level's music and voices, decoded when they are first wanted. */
export class Recordings {
  private readonly decoded = new Map<string, Promise<AudioBuffer | undefined>>();

  constructor(
    readonly files: ReadonlyMap<string, Uint8Array>,
    private readonly report: (message: string) => void,
  ) {}

  /** Gives nothing for a file that is no sound, which it reports. */
  get(file: string): Promise<AudioBuffer | undefined> {
    const buffer = this.decoded.get(file) ?? this.decode(file);
    this.decoded.delete(file);
    this.decoded.set(file, buffer);
    if (this.decoded.size > MAX_KEPT) this.decoded.delete(this.decoded.keys().next().value!);
    return buffer;
  }

  private async decode(file: string): Promise<AudioBuffer | undefined> {
    try {
      return await decodeSound(this.files.get(file)!);
    } catch {
      this.report(`"${file}" is not a sound that this browser can play`);
      return undefined;
    }
  }
}
