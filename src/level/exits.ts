import type { Exit } from '../elements/exit';
import { Problems, Refusal } from './diagnostic';
import { withDescendants } from './elements';
import { LevelFiles, pathBeside } from './files';
import type { LevelSource, LoadOptions } from './level';
import { Documents } from './read/documents';
import { Grammar } from './read/grammar';
import type { LevelNode } from './read/reader';
import { causeOf, quote } from './wording';
import { attributeOf, type XmlElement } from './xml/parse';

/** The levels that this one leads to. Each must be there, but is not loaded, and is no part of it. */
export async function findExits(
  nodes: readonly LevelNode[],
  source: LevelSource,
  problems: Problems,
): Promise<Exit[]> {
  const exits: Exit[] = [];
  for (const { declaration, values, given } of withDescendants(nodes)) {
    const key = declaration.type === 'element' ? declaration.leadsTo : undefined;
    const [file, place] = [key && (values[key] as string | undefined), key && given.get(key)];
    if (file === undefined || !place) continue;

    const path = pathBeside(place.file, file);
    try {
      if (file === '') problems.error(place, `${key}: name a level's file`);
      else if (await source.read(path)) exits.push({ file, place, path });
      else problems.error(place, `${key}: cannot find the level ${quote(file)} beside this one`);
    } catch (error) {
      problems.error(place, `${key}: cannot read ${quote(file)}: ${causeOf(error)}`);
    }
  }
  return exits;
}

/** The paths of those levels, from the XML alone, which is much quicker than loading it. */
export async function scanExits(path: string, options: LoadOptions): Promise<string[]> {
  const source = { ...options.source, findImageDamage: undefined };
  const grammar = new Grammar(options.declarations);
  const documents = new Documents(grammar, new LevelFiles(source), new Problems());
  try {
    await documents.add(path, { file: path, line: 1, column: 1 });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }

  function pathsIn(element: XmlElement): string[] {
    const declaration = grammar.find(element.tag)?.declaration;
    const key = declaration?.type === 'element' && declaration.leadsTo;
    const file = key && attributeOf(element, key)?.value;
    const own = file ? [pathBeside(element.place.file, file)] : [];
    return [...own, ...element.children.flatMap(pathsIn)];
  }
  const paths = documents.contents.flatMap(pathsIn);
  const files = await Promise.all(paths.map((each) => source.read(each).catch(() => undefined)));
  return paths.filter((_, index) => files[index]);
}
