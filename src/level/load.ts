/** Bytes → XML → checked nodes → prefabs to spawn. */
import { nodesOf } from '../ecs/element';
import { LevelSettings } from '../elements/level';
import { Player } from '../components/player';
import { Catalog } from './build/catalog';
import { checkLinks, EntityCollector, PrefabBuilder } from './build/entities';
import { checkOrbits } from './build/orbits';
import { prepareJoints } from './build/joints';
import { placeScatters } from './build/scatter';
import { checkSeats, standInsByShip } from './build/seats';
import { Solids } from './build/solids';
import { Problems, Refusal } from './diagnostic';
import { isEntity, Prefab } from './elements';
import { findExits } from './exits';
import { linkExpressions } from './expressions/link';
import { LevelFiles } from './files';
import type { Level, LoadOptions, LoadResult } from './level';
import { Documents } from './read/documents';
import { Grammar } from './read/grammar';
import { Names } from './read/names';
import { Reader } from './read/reader';
import { findWarnings } from './warnings';

/** Gives the level, unless it has errors, and every problem found in it. */
export async function loadLevel(path: string, options: LoadOptions): Promise<LoadResult> {
  const problems = new Problems();
  let level: Level | undefined;
  try {
    level = await load(path, options, problems);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problems.refuse(error);
  }
  return { level, diagnostics: problems.list() };
}

async function load(
  path: string,
  { source, declarations, meshCache }: LoadOptions,
  problems: Problems,
): Promise<Level | undefined> {
  const grammar = new Grammar(declarations);
  const files = new LevelFiles(source);
  const names = new Names(problems);
  const documents = new Documents(grammar, files, problems);
  await documents.add(path, { file: path, line: 1, column: 1 });

  const { roots, contents, leftHandedFiles, isComplete } = documents;
  const reader = new Reader({ grammar, files, names, problems, leftHandedFiles });
  const [settings] = roots.map((root) => reader.readRoot(root));
  if (!settings) return undefined;
  const nodes = [settings, ...reader.readContents(contents)];
  if (isComplete) names.reportUnknown();

  // Each step leaves out what has an error already, so that one pass finds them all.
  if (isComplete) linkExpressions(nodes, { declarations, names, problems, leftHandedFiles });
  checkLinks(nodes, names, problems);
  checkSeats(nodes, names, problems);
  prepareJoints(nodes, leftHandedFiles, problems);
  const catalog = await Catalog.build(nodes, files, problems, meshCache);
  const builder = new PrefabBuilder(catalog, nodesOf(nodes, Prefab), standInsByShip(nodes));
  const prefabs = new Map(
    nodesOf(nodes, Prefab).map((node) => [node.values.name, builder.build(node)]),
  );
  const placed = new EntityCollector(nodes, builder);
  placed.checkSpawns(nodes, prefabs);
  checkOrbits(nodes, { entities: placed.entities, prefabs }, problems);
  const solids = new Solids(placed.entities, catalog.models);
  const { seed } = nodesOf(nodes, LevelSettings)[0].values;
  const scatters = placeScatters(placed.scatters, solids, seed, problems);
  const exits = await findExits(nodes, source, problems);
  if (problems.errorCount > 0) return undefined;

  const level = {
    path,
    elements: nodes.filter((node) => !isEntity(node)),
    meshes: catalog.drawnMeshes,
    models: catalog.models,
    prefabs,
    entities: placed.entities,
    scatters,
    seatCount: Math.max(1, nodesOf(nodes, Player).length),
    exits,
    files: files.contents,
  };
  findWarnings(level, nodes, names, solids, problems);
  return level;
}
