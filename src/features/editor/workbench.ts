/** The editor of one level: it takes the page from the flight, and gives it back to a test flight. */
import { Transform } from '../../components/transform';
import type { Edit as FlightEdit } from '../../ecs/input';
import type { Level, LoadResult } from '../../level/level';
import { loadLevel } from '../../level/load';
import { addressOfLevel } from '../../page/address';
import type { Game } from '../../page/game';
import { Flight } from '../../simulation/flight';
import { declarations } from '../../simulation/game-setup';
import type { Report } from '../../simulation/report';
import { writeValue } from '../inspector/editor';
import { listCommands } from './commands';
import type { Disk } from './disk/disk';
import { openLevel } from './disk/open';
import './editor.css';
import { GestureError, type Edit } from './gestures';
import { keepEdits } from './keep-edits';
import { listenToKeys } from './keys';
import { Layout } from './layout';
import { createPanels, type EditorPanels } from './panels';
import type { Session } from './session';
import { createToolbar } from './toolbar';
import { Viewport } from './viewport/viewport';

export class Workbench {
  readonly viewport: Viewport;
  readonly panels: EditorPanels;
  readonly layout: Layout;

  /** Those that the session was opened with. A hot swap replaces the game's. */
  private readonly declarations = declarations;

  private constructor(
    readonly game: Game,
    readonly id: string,
    readonly session: Session,
    readonly disk: Disk,
  ) {
    this.viewport = new Viewport(this);
    this.panels = createPanels({
      session,
      disk,
      notify: (text) => game.notify(text),
      placement: () => this.viewport.placement(),
      frameSelection: () => this.viewport.frameSelection(),
    });
    this.layout = new Layout(this.panels);
    session.on('disk', () => this.offerDraft());
  }

  static async open(game: Game, id: string): Promise<Workbench> {
    const { session, disk } = await openLevel(id, () => void game.levels.noteSave([id]));
    game.levels.edited.add(id);
    return new Workbench(game, id, session, disk);
  }

  /** `name` is that of an entity to select. */
  async show(name?: string): Promise<void> {
    const { game, session, viewport } = this;
    const address = addressOfLevel(this.id);
    address.searchParams.set('edit', '');
    address.searchParams.delete('select');
    history.replaceState(null, '', address.href.replace(/([?&]edit)=/, '$1'));
    // The unsaved edits outlast it.
    if (declarations !== this.declarations) return location.reload();

    const showing = new AbortController();
    const { signal } = showing;
    const commands = listCommands(this);
    const toolbar = createToolbar(this, commands);
    game.takeOver({
      element: viewport.element,
      placeCamera: (camera) => viewport.placeCamera(camera),
      opens: this.panels.opens,
      draw(frame) {
        viewport.draw(frame);
        toolbar.refresh();
      },
      report: () => this.report(),
      dispose: () => showing.abort(),
    });
    this.layout.dock(game.panels, toolbar.element, signal);
    if (session.hasErrors) this.layout.setOpen('text', true);
    toolbar.refresh();
    listenToKeys(commands, signal);
    window.addEventListener('beforeunload', commitTyping, { signal });
    await viewport.start(signal);

    if (name === undefined) return;
    const named = session.text.declared('Entity or Group').get(name);
    if (!named) return game.notify(`The level has no entity called "${name}".`);
    session.select([named]);
    viewport.frameSelection();
  }

  /** As `session.change`, but the author is told if it cannot be made. */
  change<Result>(
    label: string,
    gestures: (edit: Edit) => Result,
    joins = false,
  ): Result | undefined {
    try {
      return this.session.change(label, gestures, joins);
    } catch (error) {
      if (!(error instanceof GestureError)) throw error;
      this.game.notify(error.message);
      return undefined;
    }
  }

  /** Flies the level as it is, saved or not. `fromCamera` starts the player's ship where the camera is. */
  async fly(fromCamera = false): Promise<void> {
    const { game, session, id } = this;
    commitTyping();
    await session.settled();
    if (session.hasErrors) return game.notify('Mend the errors first.');

    game.levels.drafts.set(id, () => this.readDraft());
    await game.levels.open(id, async (level) => {
      await game.levels.fly(this.createFlight(level, fromCamera), 'test');
      const address = addressOfLevel();
      address.searchParams.delete('edit');
      history.replaceState(null, '', address);
      game.notify('Test flight. F1 goes back to the editor.');
    });
    this.offerDraft();
  }

  /** Writes the inspector's edits into the level, and saves it unless other edits are unsaved. */
  async keep(edits: readonly FlightEdit[]): Promise<boolean> {
    const { game, session } = this;
    const wasSaved = session.dirtyFiles.length === 0;
    const places = this.change('Keep', (edit) => keepEdits(edit, session, game.flight, edits));
    if (!places) return false;

    const isSaved = wasSaved && (await this.disk.save());
    this.offerDraft();
    const { level } = await this.readDraft();
    if (level) game.levels.revisions.set(game.flight.level, level);
    game.notify(`Kept in ${places.join(', ')}${isSaved ? '.' : ', unsaved: F1 opens the editor.'}`);
    return true;
  }

  /** Of the level as it last loaded, at time 0. */
  private report(): Report {
    const { loaded } = this.session;
    if (!loaded) throw new Error('The level has errors.');
    const flight = new Flight(loaded.level);
    const report = flight.report();
    flight.dispose();
    return report;
  }

  /** While edits are unsaved, a reload of the level has them too. */
  private offerDraft(): void {
    const { drafts } = this.game.levels;
    if (this.session.dirtyFiles.length > 0) drafts.set(this.id, () => this.readDraft());
    else drafts.delete(this.id);
  }

  private async readDraft(): Promise<LoadResult> {
    const { session } = this;
    // The news of a file that another program has saved may still be on its way.
    await this.disk.refresh([...session.text.opened.keys()]).catch(() => {});
    await session.settled();
    const { diagnostics, hasErrors, loaded, source, text } = session;
    if (declarations !== this.declarations)
      return loadLevel(text.main.path, { source, declarations });
    return { level: hasErrors ? undefined : loaded?.level, diagnostics };
  }

  /** The ship is moved by edits, as the inspector would, so that a recording replays it. */
  private createFlight(level: Level, fromCamera: boolean): Flight {
    const flight = new Flight(level);
    const { world } = flight;
    const entity = world.resolve(world.player);
    if (!fromCamera || entity === undefined) return flight;

    const edits = (['position', 'rotation'] as const).map((field) => {
      const value = writeValue(this.viewport.camera[field], Transform.fields[field], world);
      return { entity, tag: Transform.tag, index: 0, field, value };
    });
    flight.tick({ controls: {}, edits });
    return flight;
  }
}

/** A box writes what has been typed in it as it loses the focus. */
function commitTyping(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
