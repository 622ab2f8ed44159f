import type { Renderer } from 'pixi.js';
import { TICK_SECONDS, type World } from '../ecs';
import type { GameEvent } from '../ecs/events';
import { Camera } from './camera/camera';
import { Corrections } from './corrections';
import { createFloorLayer } from './floor/floor-layer';
import { Gpu, type DrawStats } from './gpu/gpu';
import { createMeshLayer } from './instances/mesh-layer';
import type { Layer, LayerFactory } from './layer';
import { createLightLayer, LightPool } from './lighting/lights';
import { createPlanetLayer } from './planets/planet-layer';
import { PostProcessing } from './post/post-processing';
import { Quality } from './quality';
import { createSkyLayer } from './sky/sky-layer';
import { SharedCache, Stage, type LevelAssets } from './stage';

/** What every game shows. */
const CORE_LAYERS: readonly LayerFactory[] = [
  createSkyLayer,
  createPlanetLayer,
  createLightLayer,
  createMeshLayer,
  createFloorLayer,
];

/** The 3D view of a world. It only reads. One scene lasts for the life of the page. */
export class Scene {
  readonly camera = new Camera();
  readonly quality: Quality;
  /** @internal Is told, in words for the player, of what the GPU has refused to draw. */
  onFault?: (message: string) => void;

  private readonly gpu: Gpu;
  private readonly postProcessing: PostProcessing;
  private readonly cache = new SharedCache();
  private readonly lights = new LightPool();
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private shown?: { stage: Stage; layers: Layer[]; corrections: Corrections };
  private latestWorld?: World;

  /** @internal Throws an error fit to show the player if the browser cannot draw the game. */
  constructor(canvas: HTMLCanvasElement, options: { quality?: string | null } = {}) {
    this.gpu = new Gpu(canvas);
    this.quality = new Quality({
      isSoftware: this.gpu.isSoftware,
      isHandheld: matchMedia('(pointer: coarse)').matches,
      gigabytes: (navigator as { deviceMemory?: number }).deviceMemory,
    });
    this.quality.pin(options.quality);
    this.postProcessing = new PostProcessing(this.gpu);
    // Running out of memory is a common reason to lose the context.
    this.gpu.onRestore(() => this.quality.stepDown());
  }

  /** For drawing in 2D over the frame, in CSS pixels. */
  get renderer(): Renderer {
    return this.gpu.renderer;
  }

  /** Of the last frame. */
  get stats(): Readonly<DrawStats> {
    return this.gpu.stats;
  }

  /** @internal For a `Driver` that rolls the world back. */
  get corrections(): Corrections | undefined {
    return this.shown?.corrections;
  }

  /** True while the browser has taken the graphics context away. All comes back with it. */
  get isLost(): boolean {
    return this.renderer.context.isLost;
  }

  /**
   * @internal The world shown before stays until this one is ready, and for good if this one fails.
   */
  async show(
    world: World,
    assets: LevelAssets,
    extraLayers: readonly LayerFactory[] = [],
    onProgress?: (fraction: number) => void,
    keepsView = false,
  ): Promise<void> {
    this.latestWorld = world;
    const stage = new Stage(this.gpu, this.cache, world, assets);
    const layers = await this.createLayers(stage, [...CORE_LAYERS, ...extraLayers], onProgress);
    if (world !== this.latestWorld) return stage.destroy();

    const isNewWorld = world !== this.shown?.stage.world;
    this.shown?.stage.destroy();
    this.shown = { stage, layers, corrections: new Corrections(world) };
    this.fitToCanvas();
    if (keepsView) this.camera.resume(world, assets.meshes);
    else if (isNewWorld) this.camera.start(world, assets.meshes);
  }

  /** @internal */
  afterJump(): void {
    this.corrections?.clear();
    this.camera.resume();
    for (const layer of this.shown?.layers ?? []) layer.afterJump?.();
  }

  /** @internal */
  afterTick(events: readonly GameEvent[]): void {
    if (!this.shown) return;
    this.shown.corrections.endFrame();
    this.camera.afterTick(events);
    for (const layer of this.shown.layers) layer.afterTick?.(events);
  }

  /** @internal `seconds` is the real time since the last frame, or 0 if it is not to be judged. */
  draw({ blend, seconds }: { blend: number; seconds: number }): void {
    if (!this.shown || this.isLost) return;
    const { gpu, camera, lights } = this;
    const { stage, layers } = this.shown;
    const time = Math.max(0, stage.world.time - (1 - blend) * TICK_SECONDS);

    this.quality.noteFrame(seconds);
    this.fitToCanvas();
    this.shown.corrections.beginFrame(seconds);
    camera.isSteady = this.reducedMotion.matches;
    camera.update(blend);

    const quality = this.quality.settings;
    gpu.resetStats();
    gpu.uniforms.setView(camera, this.postProcessing.size, time);
    for (const layer of layers) layer.update({ camera, blend, time, quality, lights });
    lights.flush(gpu.uniforms, camera.position, quality.lights);
    this.postProcessing.draw(stage.root);

    for (const fault of gpu.faults) this.onFault?.(fault);
    gpu.faults.clear();
  }

  private fitToCanvas(): void {
    const { width, height } = this.gpu.fitToCanvas();
    this.camera.width = width;
    this.camera.height = height;
    this.postProcessing.fit(this.quality.settings);
  }

  private async createLayers(
    stage: Stage,
    factories: readonly LayerFactory[],
    onProgress?: (fraction: number) => void,
  ): Promise<Layer[]> {
    const layers: Layer[] = [];
    try {
      for (const createLayer of factories) {
        const bakedBefore = this.cache.size;
        layers.push(await createLayer(stage));
        // Baking takes most of a first load. A reload bakes nothing, and so waits for nothing.
        if (this.cache.size > bakedBefore) await this.gpu.waitUntilIdle();
        onProgress?.(layers.length / factories.length);
      }
      return layers;
    } catch (error) {
      stage.destroy();
      throw error;
    }
  }
}
