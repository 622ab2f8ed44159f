import type { Exit } from '../elements/exit';
import type { Problems } from './diagnostic';
import { withDescendants } from './elements';
import { pathBeside } from './files';
import type { LevelSource } from './level';
import type { LevelNode } from './read/reader';
import { causeOf, quote } from './wording';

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
