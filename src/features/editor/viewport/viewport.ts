/** The 3D view of the editor. It keeps the scene, the overlay and the paths up with the session. */
import { createWorld } from '../../../level/create-world';
import { vec3 } from '../../../math/vector';
import type { PageFrame } from '../../../page/feature';
import type { Camera } from '../../../render/camera/camera';
import { element, setText } from '../../../ui/dom';
import { formatDistance } from '../../../ui/format';
import type { Point } from '../../../ui/hud/pen';
import { FORECAST_SECONDS } from '../paths/forecast';
import { mayHavePilots, Paths } from '../paths/paths';
import { isPlaced } from '../text/poses';
import type { Workbench } from '../workbench';
import { drawOverlay } from './overlay/draw';
import { Sketch } from './overlay/sketch';
import { FreeCamera } from './free-camera';
import { NO_CHANGE } from './gizmo-drag';
import { cellOf, gridHeightOf, gridLayer } from './grid';
import { Interaction } from './interaction';
import { LevelView } from './level-view';
import type { Manipulation } from './manipulation';
import { Navigation } from './navigation';
import { ViewOptions } from './options';
import { Pointers } from './pointers';

/** In distances to the focus. Further off than this, the grid is no place to put a thing. */
const GRID_REACH = 4;

/** Trying a drag on such a file takes longer than a frame, so its paths wait for the pointer to rest. */
const LONG_FILE = { elements: 1000, restMilliseconds: 400 };
/** With more selected, they wait for its release. */
const MAX_FORECAST_SELECTION = 200;

export class Viewport {
  readonly camera = new FreeCamera();
  readonly options = new ViewOptions();
  readonly view: LevelView;
  readonly navigation: Navigation;
  readonly interaction: Interaction;
  readonly paths: Paths;
  readonly element: HTMLElement;

  private readonly sketch: Sketch;
  private readonly pointers: Pointers;
  private readonly status = element('p', '', 'Preparing the scene…');
  private readonly alert = element('p', 'panel');
  private readonly storageKey: string;
  private signal = AbortSignal.abort();
  private isFramed = false;
  private droppedAt?: Point;
  private hasMoved = false;
  private showedPaths = false;

  constructor(private readonly workbench: Workbench) {
    const { game, session } = workbench;
    const lens = game.scene.camera;
    this.view = new LevelView(session);
    this.navigation = new Navigation(this.camera, lens);
    this.interaction = new Interaction(workbench, this, lens);
    this.paths = new Paths(session.text.main.path, () => game.redraw());
    this.sketch = new Sketch(lens);
    this.element = element('div', 'editor-viewport', this.sketch.canvas, this.status, this.alert);
    this.element.tabIndex = -1;
    Object.assign(this.alert, { role: 'alert', hidden: true });
    this.pointers = new Pointers({
      element: this.element,
      navigation: this.navigation,
      press: (point, event) => this.interaction.press(point, event),
      hover: (point) => this.interaction.hover(point) && game.redraw(),
    });
    this.storageKey = `driftwing:editor-view:${session.text.main.path}`;
    this.recall();
    this.followSession();
  }

  /** Shows the level, and takes input until `signal`. */
  async start(signal: AbortSignal): Promise<void> {
    this.signal = signal;
    this.pointers.listen(signal);
    this.navigation.listen(signal);
    this.element.addEventListener(
      'drop',
      (drop) => (this.droppedAt = this.pointers.pointOf(drop)),
      { signal },
    );
    for (const type of ['pointerdown', 'keydown'])
      window.addEventListener(type, () => (this.droppedAt = undefined), { capture: true, signal });
    window.addEventListener('pagehide', () => this.remember(), { signal });
    signal.addEventListener('abort', () => {
      this.remember();
      this.paths.stop();
    });
    await this.showLevel();
  }

  /** With nothing selected, it frames the level. */
  frameSelection(): void {
    const bounds = this.view.bounds();
    if (bounds) this.camera.frame(bounds.center, bounds.radius);
    this.workbench.game.redraw();
  }

  /** Where a new thing goes, in whole cells of the grid: where a file was just dropped, or at the focus. */
  placement(): vec3 {
    const cell = cellOf(this.camera);
    const place = this.droppedAt ? this.pointUnder(this.droppedAt) : this.camera.focus;
    return Array.from(place, (part) => Number((Math.round(part / cell) * cell).toPrecision(15)));
  }

  /** Gives false if there was none. */
  cancelDrag(): boolean {
    return this.pointers.cancel();
  }

  /** The entities follow in the next frame, however often the pointer has moved by then. */
  showManipulation(manipulation: Manipulation): void {
    this.view.manipulation = manipulation;
    this.hasMoved = true;
    this.forecast(manipulation);
  }

  /** If it was written, the entities stay where it left them until the level has loaded. */
  endManipulation(isWritten: boolean): void {
    const { view } = this;
    const { manipulation } = view;
    if (!manipulation) return;
    if (!isWritten) manipulation.change = NO_CHANGE;
    manipulation.showInWorld();
    view.manipulation = undefined;
    if (isWritten) return;
    if (view.shown?.loaded === this.workbench.session.loaded) this.forecast();
    else void this.showLevel();
  }

  placeCamera(lens: Camera): void {
    if (this.hasMoved) this.view.manipulation?.showInWorld();
    this.hasMoved = false;
    this.camera.place(lens);
    vec3.copy(lens.focus, this.camera.focus);
  }

  draw({ width, height, seconds }: PageFrame): void {
    if (this.options.showsPaths !== this.showedPaths) this.forecast();
    this.sketch.clear(width, height);
    drawOverlay(this.sketch, this);
    this.showStatus();
    if (this.navigation.fly(seconds)) this.workbench.game.redraw();
  }

  private followSession(): void {
    const { game, session } = this.workbench;
    session.on('text', () => {
      // Its handles are those of the old text.
      if (this.view.manipulation) this.cancelDrag();
      this.view.noteText();
    });
    session.on('selection', () => this.view.noteSelection());
    session.on('level', () => {
      if (!this.view.manipulation && session.loaded !== this.view.shown?.loaded)
        void this.showLevel();
    });
    for (const event of ['text', 'selection', 'level', 'disk'] as const)
      session.on(event, () => game.redraw());
  }

  private async showLevel(): Promise<void> {
    const { game, session } = this.workbench;
    const { loaded } = session;
    if (!loaded || this.signal.aborted) return;
    const world = createWorld(loaded.level);
    this.view.noteWorld({ world, loaded });
    if (!this.isFramed) this.frameSelection();
    this.isFramed = true;
    this.forecast();
    await game.preview(world, loaded.level, [gridLayer(this.camera, () => this.options.showsGrid)]);
  }

  /** For the text as it is, or as a drag would leave it. */
  private forecast(manipulation?: Manipulation): void {
    const { session } = this.workbench;
    const { shown } = this.view;
    this.showedPaths = this.options.showsPaths;
    if (!shown || !this.showedPaths || !mayHavePilots(shown.world, shown.loaded.level))
      return this.paths.stop();

    if (manipulation && session.selection.length > MAX_FORECAST_SELECTION) return;
    const isLong = session.text.files.some(({ elements }) => elements.length > LONG_FILE.elements);
    this.paths.request(
      () => session.preview((edit) => manipulation?.write(edit)),
      manipulation && isLong ? LONG_FILE.restMilliseconds : 0,
    );
  }

  private showStatus(): void {
    const { paths, failure, seconds, isDone } = this.paths.progress;
    const cell = cellOf(this.camera);
    const crashes = paths.filter(({ crash }) => crash).length;
    const parts = [
      `Grid ${cell < 1 ? `${cell} m` : formatDistance(cell)}`,
      failure && `No paths: ${failure}`,
      paths.length > 0 &&
        `Paths ${Math.round(seconds)}${isDone ? '' : ` of ${FORECAST_SECONDS}`} s`,
      crashes > 0 && `${crashes} ${crashes === 1 ? 'crash' : 'crashes'}`,
    ];
    setText(this.status, parts.filter(Boolean).join(' · '));

    const error = this.workbench.session.diagnostics.find(({ severity }) => severity === 'error');
    const note = this.view.shown ? ' The view is of the level before this error.' : '';
    this.alert.hidden = !error;
    if (error) setText(this.alert, `${error.file}:${error.line}: ${error.message}.${note}`);
  }

  private pointUnder({ x, y }: Point): vec3 {
    const { position, distance } = this.camera;
    const ray = this.workbench.game.scene.camera.rayThrough(x, y);
    const toGrid = (gridHeightOf(this.camera) - position[1]) / ray[1];
    const isNear = toGrid > 0 && toGrid < GRID_REACH * distance;
    return vec3.scaleAndAdd(position, position, ray, isNear ? toGrid : distance);
  }

  /** A change to the game's code reloads the page, which is to come back to the same view. */
  private remember(): void {
    if (!this.isFramed) return;
    const { camera, options } = this;
    const selection = this.workbench.session.selection.filter(isPlaced).map(({ name }) => name);
    sessionStorage.setItem(this.storageKey, JSON.stringify({ camera, options, selection }));
  }

  private recall(): void {
    const stored = JSON.parse(sessionStorage.getItem(this.storageKey) ?? 'null');
    Object.assign(this.camera, stored?.camera);
    Object.assign(this.options, stored?.options);
    this.isFramed = stored !== null;

    const { session } = this.workbench;
    const named = session.text.declared('Entity or Group');
    const names: string[] = stored?.selection ?? [];
    session.select(names.flatMap((name) => named.get(name) ?? []));
  }
}
