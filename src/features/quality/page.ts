import type { Feature } from '../../page/feature';
import type { Game } from '../../page/game';
import { readStored, writeStored } from '../../page/storage';
import { QUALITY_NAMES } from '../../render/quality';

const VERSION = 1;
const CHOICES = ['auto', ...QUALITY_NAMES];

/** Lets the player pin the graphics quality, and remembers it. The address has the last word. */
export default function quality({ scene }: Game): Feature {
  const current = (): string => (scene.quality.isPinned ? scene.quality.name : 'auto');
  const stored = QUALITY_NAMES.find((name) => name === readStored('quality', VERSION));
  if (!scene.quality.isPinned) scene.quality.pin(stored);

  function change(direction: number): void {
    const next = CHOICES.at((CHOICES.indexOf(current()) + direction) % CHOICES.length);
    scene.quality.pin(next === 'auto' ? undefined : next);
    writeStored('quality', VERSION, next);
  }

  return { settings: [{ label: 'Quality', value: current, change }] };
}
