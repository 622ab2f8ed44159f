/** The state of a level's `<Mission>`. */
import { defineResource, type World } from '../../ecs';
import { shapeOf, Step, type SavedScript } from '../step';
import { Mission } from './script';

interface SavedMission {
  readonly shape: string;
  readonly steps: SavedScript;
}

const MissionRun = defineResource<readonly Step[], SavedMission>({
  name: 'Mission',
  create: (world) => world.elements(Mission).flatMap((node) => new Step(world, node).subtree),
  save: ([mission]) => ({
    shape: mission ? shapeOf(mission.node) : '',
    steps: mission?.save() ?? [],
  }),
  fits,
  restore([mission], saved, world) {
    if (!fits(saved, world)) throw new Error('the mission has changed since it was saved');
    mission?.restore(saved.steps);
  },
});

function fits({ shape }: SavedMission, world: World): boolean {
  return shape === world.elements(Mission).map(shapeOf).join();
}

/** The mission and every step in it, as the level writes them. None if the level has no mission. */
export function missionSteps(world: World): readonly Step[] {
  return world.resource(MissionRun);
}
