export const QUALITY_NAMES = ['low', 'medium', 'high'] as const;
/** The steps of graphics quality. */
export type QualityName = (typeof QUALITY_NAMES)[number];

/** What the current graphics quality allows. */
export interface QualitySettings {
  /** The most pixels of the HDR target to a CSS pixel. The HUD always has the screen's own. */
  readonly pixelRatio: number;
  /** The most pixels in the HDR target. */
  readonly pixels: number;
  /** 4× MSAA, or else an edge filter. */
  readonly multisample: boolean;
  /** Multiplies how large things count as, when their LOD is picked. */
  readonly lodBias: number;
  /** The most point and spot lights at once. */
  readonly lights: number;
  /** Texels along the edge of a shadow map; 0 for no shadows. */
  readonly shadowSize: number;
  /** The share of their particles that effects draw. */
  readonly particles: number;
}

const SETTINGS: Record<QualityName, QualitySettings> = {
  low: {
    pixelRatio: 1,
    pixels: 1280 * 720,
    multisample: false,
    lodBias: 0.6,
    lights: 2,
    shadowSize: 0,
    particles: 0.4,
  },
  medium: {
    pixelRatio: 1.5,
    pixels: 1920 * 1080,
    multisample: true,
    lodBias: 0.8,
    lights: 4,
    shadowSize: 1024,
    particles: 0.7,
  },
  high: {
    pixelRatio: 3,
    pixels: 3840 * 2160,
    multisample: true,
    lodBias: 1,
    lights: 8,
    shadowSize: 2048,
    particles: 1,
  },
};

/** Just over a frame at 30 Hz, which is all that a screen may give while it saves power. */
const SLOW_FRAME_SECONDS = 1 / 28;

/** Frames are judged in spells at least this long, so that one stall does not count. */
const SPELL = { seconds: 1, frames: 6 };

/** What a browser tells of the machine. */
interface Device {
  readonly isSoftware?: boolean;
  /** A phone or tablet. Its GPU shares the memory, and a tab that takes too much is closed. */
  readonly isHandheld?: boolean;
  /** Of memory. Only Chromium tells. */
  readonly gigabytes?: number;
}

const LITTLE_MEMORY_GIGABYTES = 2;

/** Frame times say nothing of memory, so each sign that it is scarce costs a step from the start. */
function highestFor({ isHandheld, gigabytes = Infinity }: Device): QualityName {
  const signs = [isHandheld, gigabytes <= LITTLE_MEMORY_GIGABYTES].filter(Boolean);
  return QUALITY_NAMES.at(-1 - signs.length)!;
}

/** Starts as high as the device's memory allows, and steps down when most frames run long, unless it is pinned. */
export class Quality {
  /** The current step. */
  name: QualityName;
  isPinned = false;

  private spell = { seconds: 0, frames: 0, slowFrames: 0 };

  /** @internal */
  constructor(private readonly device: Device = {}) {
    this.name = highestFor(device);
  }

  get settings(): QualitySettings {
    return SETTINGS[this.name];
  }

  /** With no name, it starts from the top again and looks after itself. */
  pin(name?: string | null): void {
    const known = QUALITY_NAMES.find((candidate) => candidate === name?.toLowerCase());
    if (name && !known) {
      throw new Error(`The quality "${name}" is not one of ${QUALITY_NAMES.join(', ')}.`);
    }
    this.name = known ?? highestFor(this.device);
    this.isPinned = known !== undefined;
  }

  /** @internal */
  stepDown(): void {
    if (!this.isPinned)
      this.name = QUALITY_NAMES[Math.max(0, QUALITY_NAMES.indexOf(this.name) - 1)];
  }

  /** @internal */
  noteFrame(seconds: number): void {
    if (this.isPinned || seconds === 0) return;

    // Without a GPU only stills can be high, and each step down would compile every shader anew.
    if (this.device.isSoftware) this.name = 'low';

    const { spell } = this;
    spell.seconds += seconds;
    spell.frames++;
    if (seconds > SLOW_FRAME_SECONDS) spell.slowFrames++;
    if (spell.seconds < SPELL.seconds || spell.frames < SPELL.frames) return;

    if (spell.slowFrames > spell.frames / 2) this.stepDown();
    this.spell = { seconds: 0, frames: 0, slowFrames: 0 };
  }
}
