import { dirname, relative } from 'pathe';
import type { AnyField, World } from '../../../ecs';
import { defaultValue, isRequired } from '../../../ecs/values';
import { LevelSettings } from '../../../elements/level';
import { writeValue } from '../write-value';
import type { Draft } from './draft';

/** The axes whose sign a left-handed level changes. */
const MIRRORED_AXES = { polar: [2], axial: [0, 1], none: [] as number[] };

/** Writes elements as they must stand in one level's file, leaving out what is a default. */
export class XmlWriter {
  constructor(
    private readonly world: World,
    private readonly levelPath: string,
  ) {}

  write({ tag, fields, texts, children }: Draft, indent = ''): string {
    const attributes = Object.entries(fields)
      .filter(([key, field]) => key in texts && this.isWorthWriting(texts[key], field))
      .map(([key, field]) => ` ${key}="${escape(this.localise(texts[key], field))}"`);
    const opening = `${indent}<${tag}${attributes.join('')}`;
    if (children.length === 0) return `${opening}/>\n`;

    const inside = children.map((child) => this.write(child, `${indent}  `));
    return `${opening}>\n${inside.join('')}${indent}</${tag}>\n`;
  }

  private isWorthWriting(text: string, field: AnyField): boolean {
    // A level cannot refer to an entity that has no name.
    if (field.kind === 'entity' && /^#\d+$/.test(text)) return false;
    return isRequired(field) || text !== writeValue(defaultValue(field), field, this.world);
  }

  private localise(text: string, field: AnyField): string {
    if (field.kind === 'file') return relative(dirname(this.levelPath), text);
    if (field.kind !== 'vector' && field.kind !== 'rotation') return text;
    if (this.world.setting(LevelSettings).handedness === 'right') return text;

    const axes = MIRRORED_AXES[field.kind === 'rotation' ? 'axial' : (field.mirror ?? 'polar')];
    const parts = text.split(' ').map(Number);
    return parts.map((part, axis) => (axes.includes(axis) ? -part : part)).join(' ');
  }
}

function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}
