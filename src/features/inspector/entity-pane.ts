import { Pane } from 'tweakpane';
import type { FolderApi } from 'tweakpane';
import { Transform } from '../../components/transform';
import type { Entity } from '../../ecs';
import { isList } from '../../ecs/component';
import type { Editor } from './editor';
import { FieldControl } from './field-control';
import { partsOf } from './parts';
import type { Part } from './parts';

/** A folder of live fields for each part of one entity. */
export class EntityPane {
  private readonly pane: Pane;
  private readonly controls: FieldControl[] = [];
  private readonly makeUp: string;

  /** `openTitles` remembers which folders the user likes open, from one entity to the next. */
  constructor(
    container: HTMLElement,
    private readonly editor: Editor,
    private readonly entity: Entity,
    private readonly openTitles: Map<string, boolean>,
  ) {
    this.pane = new Pane({ container });
    const parts = partsOf(editor.world, entity);
    for (const part of parts) this.addFolder(this.pane, part);
    this.makeUp = this.makeUpOf(parts);
  }

  /** True once the entity has gained or lost a part or an optional value, which takes a new pane. */
  get isOutdated(): boolean {
    return this.makeUpOf(partsOf(this.editor.world, this.entity)) !== this.makeUp;
  }

  refresh(): void {
    for (const control of this.controls) control.refresh();
  }

  dispose(): void {
    this.pane.dispose();
  }

  private makeUpOf(parts: readonly Part[]): string {
    const describe = (part: Part): string => {
      const unset = Object.keys(part.fields).filter(
        (key) => part.fields[key].optional && this.editor.read(part, key) === '',
      );
      return `${part.declaration.tag}(${unset} ${this.makeUpOf(part.rows)})`;
    };
    return parts.map(describe).join();
  }

  /** A folder is filled when it is first opened: a ship can have hundreds of fields. */
  private addFolder(parent: FolderApi, part: Part): void {
    const title = titleOf(part);
    const expanded = this.openTitles.get(title) ?? (part.declaration === Transform || !!part.setup);
    const folder = parent.addFolder({ title, expanded });
    folder.element.title = part.declaration.doc;
    if (expanded) this.fill(folder, part);
    folder.on('fold', (event) => {
      this.openTitles.set(title, event.expanded);
      if (folder.children.length === 0) this.fill(folder, part);
    });
  }

  private fill(folder: FolderApi, part: Part): void {
    const state = Object.keys(part.state).filter((key) => !part.state[key].viewOnly);
    for (const key of [...Object.keys(part.fields), ...state]) {
      this.controls.push(new FieldControl(folder, this.editor, part, key));
    }
    for (const row of part.rows) this.addFolder(folder, row);
  }
}

function titleOf({ declaration, index, setup, values }: Part): string {
  const isRow = declaration.type === 'component' && isList(declaration);
  const words = isRow
    ? [`${declaration.tag} ${index + 1}`, values.label]
    : [declaration.tag, setup?.name];
  return words.filter(Boolean).join(' · ');
}
