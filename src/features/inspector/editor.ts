import type { World } from '../../ecs';
import type { Edit } from '../../ecs/input';
import type { Part } from './parts';
import { writeValue } from './write-value';

/** Hands an edit to the next tick's input. Gives false if it was refused. */
export type SubmitEdit = (edit: Edit) => boolean;

/**
 * Reads and writes fields as text. It never changes the world: an edit waits for the next tick,
 * and until then reading the field gives what is waiting.
 */
export class Editor {
  private readonly waiting = new Map<string, { text: string; tick: number }>();

  constructor(
    readonly world: World,
    private readonly submit: SubmitEdit,
  ) {}

  get hasWaitingEdits(): boolean {
    return [...this.waiting.values()].some(({ tick }) => tick === this.world.tick);
  }

  read(part: Part, key: string): string {
    const waiting = this.waiting.get(addressOf(part, key));
    if (waiting?.tick === this.world.tick) return waiting.text;
    return writeValue(part.values[key], part.fields[key] ?? part.state[key], this.world);
  }

  write(part: Part, key: string, text: string): void {
    const { entity, declaration, index } = part;
    if (this.submit({ entity, tag: declaration.tag, index, field: key, value: text })) {
      this.waiting.set(addressOf(part, key), { text, tick: this.world.tick });
    }
  }
}

function addressOf({ entity, declaration, index }: Part, key: string): string {
  return `${entity} ${declaration.tag} ${index} ${key}`;
}
