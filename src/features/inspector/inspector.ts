/** The inspector's panel, and the selection. */
import { positionOf, radiusOf } from '../../components/body';
import { Transform } from '../../components/transform';
import { NO_ENTITY, type Entity, type World } from '../../ecs';
import type { Level } from '../../level/level';
import { clamp } from '../../math/scalar';
import { vec3 } from '../../math/vector';
import type { Game } from '../../page/game';
import { rayCast } from '../../physics/queries';
import { blendedPosition } from '../../render/blended-pose';
import type { Camera } from '../../render/camera/camera';
import { button, element, setText } from '../../ui/dom';
import { Editor, type SubmitEdit } from './editor';
import { EntityList, type SearchScope } from './entity-list';
import { EntityPane } from './entity-pane';
import { entityToXml } from './entity-xml';
import './inspector.css';

interface InspectorHost {
  readonly clock: Game['clock'];
  readonly camera: Camera;
  readonly declarations: SearchScope['declarations'];
  readonly submit: SubmitEdit;
  copy(text: string): void;
}

/** Entities come and go, but searching 100,000 of them is too much for every frame. */
const SEARCH_EVERY_TICKS = 60;
const MARKER_PIXELS = { min: 18, max: 600 };

export class Inspector {
  readonly element: HTMLElement;

  private readonly time: TimeControls;
  private readonly list = new EntityList((entity) => this.select(entity));
  private readonly title = element('h2', '');
  private readonly copyButton = button('', () => this.copy(), 'Copy as XML');
  private readonly note = element('p', '', 'Edits take effect in the next tick.');
  private readonly fields = element('div', 'fields');
  private readonly marker = element('div', 'selection');
  private readonly openTitles = new Map<string, boolean>();

  private editor!: Editor;
  private level!: Level;
  private pane?: EntityPane;
  private selection = NO_ENTITY;
  private selectedName?: string;
  private searchedAt = 0;

  constructor(private readonly host: InspectorHost) {
    this.time = new TimeControls(host.clock);
    const heading = element('div', 'bar', this.title, this.copyButton);
    const parts = [this.time.element, this.list.element, heading, this.fields, this.note];
    this.element = element('div', '', this.marker, element('aside', 'inspector panel', ...parts));
    // While a box has the focus, neither the ship nor the page gets any key.
    this.element.addEventListener('keydown', ({ key, target }) => {
      if (target instanceof HTMLInputElement && ['Enter', 'Escape'].includes(key)) target.blur();
    });
  }

  /** A named entity stays selected through a reload or a restart. */
  show(world: World, level: Level): void {
    this.editor = new Editor(world, this.host.submit);
    this.level = level;
    this.searchedAt = world.tick;
    this.list.show(world, { meshes: level.meshes, declarations: this.host.declarations });
    this.select(world.find(this.selectedName ?? '') ?? world.resolve(world.player));
  }

  selectAt(x: number, y: number): void {
    this.select(pickEntity(this.editor.world, this.host.camera, x, y));
  }

  draw(blend: number): void {
    const { world } = this.editor;
    const entity = world.resolve(this.selection);
    if (this.pane && (entity === undefined || this.pane.isOutdated)) this.select(entity);
    if (world.tick - this.searchedAt >= (this.host.clock.paused ? 1 : SEARCH_EVERY_TICKS)) {
      this.searchedAt = world.tick;
      this.list.searchAgain();
    }
    this.time.refresh(world.tick);
    this.pane?.refresh();
    this.note.hidden = !this.host.clock.paused || !this.editor.hasWaitingEdits;
    this.placeMarker(entity, blend);
  }

  dispose(): void {
    this.pane?.dispose();
    this.element.remove();
  }

  private select(wanted?: Entity): void {
    const { world } = this.editor;
    // The list may still show one that has gone.
    const entity = wanted !== undefined && world.has(wanted, Transform) ? wanted : undefined;
    this.pane?.dispose();
    this.list.highlight(entity);
    this.copyButton.hidden = entity === undefined;
    if (entity === undefined) {
      this.pane = undefined;
      this.selection = NO_ENTITY;
      setText(this.title, 'Click an entity');
      return;
    }
    this.pane = new EntityPane(this.fields, this.editor, entity, this.openTitles);
    this.selection = world.refer(entity);
    this.selectedName = world.nameOf(entity);
    setText(this.title, this.selectedName ?? `#${entity}`);
  }

  private copy(): void {
    const entity = this.editor.world.resolve(this.selection);
    if (entity !== undefined) this.host.copy(entityToXml(this.editor, this.level, entity));
  }

  private placeMarker(entity: Entity | undefined, blend: number): void {
    const { world } = this.editor;
    const { camera } = this.host;
    this.marker.hidden = true;
    if (entity === undefined) return;

    const { x, y, depth, isOnScreen } = camera.project(blendedPosition(world, entity, blend));
    const pixels = 2 * radiusOf(world, entity) * camera.pixelsPerMetre(depth);
    this.marker.hidden = !isOnScreen;
    this.marker.style.width = `${clamp(pixels, MARKER_PIXELS.min, MARKER_PIXELS.max)}px`;
    this.marker.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  }
}

/** A click this near to a far or shapeless entity counts as a hit. */
const TOLERANCE_PIXELS = 10;

/** The body under a point of the screen, or else the entity whose origin is nearest to it. */
function pickEntity(world: World, camera: Camera, x: number, y: number): Entity | undefined {
  const ignore = camera.mode === 'cockpit' ? camera.subject : undefined;
  const ray = { origin: camera.position, direction: camera.rayThrough(x, y) };
  const hit = rayCast(world, ray, { ignore });
  if (hit) return hit.entity;

  const position = vec3.create();
  let nearest: Entity | undefined;
  let nearestPixels = TOLERANCE_PIXELS;
  for (const entity of world.query(Transform)) {
    const spot = camera.project(positionOf(world, entity, position));
    const pixels = Math.hypot(spot.x - x, spot.y - y);
    if (spot.isInFront && entity !== ignore && pixels < nearestPixels) {
      [nearest, nearestPixels] = [entity, pixels];
    }
  }
  return nearest;
}

const SPEEDS = [0.02, 0.1, 0.25, 0.5, 1];

/** Pause, single step and slow motion. */
class TimeControls {
  private readonly pause = button('', () => (this.clock.paused = !this.clock.paused));
  private readonly speed = element(
    'select',
    '',
    ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`)),
  );
  private readonly tick = element('span', '');
  readonly element = element(
    'div',
    'bar',
    this.pause,
    button('', () => this.step(), 'Step'),
    this.speed,
    this.tick,
  );

  constructor(private readonly clock: Game['clock']) {
    this.speed.ariaLabel = 'Speed';
    this.speed.value = String(clock.speed);
    this.speed.addEventListener('change', () => {
      clock.speed = Number(this.speed.value);
      this.speed.blur();
    });
  }

  refresh(tick: number): void {
    setText(this.pause, this.clock.paused ? 'Resume' : 'Pause');
    setText(this.tick, `tick ${tick}`);
  }

  private step(): void {
    this.clock.paused = true;
    this.clock.step();
  }
}
