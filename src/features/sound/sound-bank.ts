/** The sounds of one level: the built-in ones, and what its `<Sound>` elements change or add. */
import type { ElementNode, World } from '../../ecs';
import type { Place } from '../../ecs/element';
import { defaultValues } from '../../ecs/values';
import { Sound, SOUND_KINDS, type SoundKind } from '../../elements/sound';
import { BUILT_IN_SOUNDS } from './patches';
import { decodeSound, synthesize } from './synthesizer';

export interface Clip {
  readonly buffer: AudioBuffer;
  readonly volume: number;
  readonly pitch: number;
  readonly range: number;
}

export interface SoundBank {
  /** A kind with several clips plays one of them at random. */
  readonly kinds: Readonly<Record<SoundKind, readonly Clip[]>>;
  readonly named: ReadonlyMap<string, Clip>;
}

type Files = ReadonlyMap<string, Uint8Array>;
type ReportProblem = (message: string, place: Place) => void;

type SoundNode = ElementNode<typeof Sound.fields>;

const synthesized: Partial<Record<SoundKind, Promise<AudioBuffer>>> = {};

/** A named sound with a file takes its range and loudness from this kind. */
const PLAIN_KIND = 'gate';

/** A file that cannot be decoded is reported, and a built-in sound stands in for it. */
export async function loadSoundBank(
  world: World,
  files: Files,
  report: ReportProblem,
): Promise<SoundBank> {
  async function decode({ values: { file }, given }: SoundNode): Promise<AudioBuffer | undefined> {
    if (file === undefined) return undefined;
    try {
      return await decodeSound(files.get(file)!);
    } catch {
      report(`"${file}" is not a sound that this browser can play`, given.get('file')!);
      return undefined;
    }
  }

  async function loadClip(kind: SoundKind, node?: SoundNode): Promise<Clip> {
    const builtIn = BUILT_IN_SOUNDS[kind];
    const { volume, pitch, range } = node?.values ?? defaultValues(Sound.fields);
    const own = node && (await decode(node));
    const buffer = own ?? (await (synthesized[kind] ??= synthesize(builtIn)));
    return { buffer, pitch, volume: volume * builtIn.volume, range: range ?? builtIn.range };
  }

  const entries = SOUND_KINDS.map(async (kind) => {
    const nodes = world.elements(Sound).filter((node) => node.values.for === kind);
    const clips = nodes.length > 0 ? nodes.map((node) => loadClip(kind, node)) : [loadClip(kind)];
    return [kind, await Promise.all(clips)];
  });
  const named = world.elements(Sound).flatMap((node) => {
    const { name, like = PLAIN_KIND } = node.values;
    return name ? loadClip(like, node).then((clip) => [name, clip] as const) : [];
  });
  return {
    kinds: Object.fromEntries(await Promise.all(entries)),
    named: new Map(await Promise.all(named)),
  };
}
