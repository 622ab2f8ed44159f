import type { Prefab, World } from '../ecs';
import type { Component, ComponentValues } from '../ecs/component';
import { valuesIn } from '../ecs/prefab';

/** A component's values in all that the level may spawn, so that nothing has to load during play. */
export function valuesInPrefabs<C extends Component>(
  world: World,
  component: C,
): ComponentValues<C>[] {
  const within = (prefab: Prefab): ComponentValues<C>[] => {
    const own = valuesIn(prefab, component);
    return [...(own ? [own] : []), ...(prefab.children ?? []).flatMap(within)];
  };
  return [...world.prefabs.values()].flatMap(within);
}
