import { text } from '../../../ecs';
import { CheckpointReached, leaveFor } from '../../../elements/exit';
import { defineAction } from '../../conditions';
import { endLevel, MissionEnded } from '../../ending';

/** The action `<GoTo>`. */
export const GoTo = defineAction({
  tag: 'GoTo',
  doc: 'Ends the level with a win, and opens another. Kept variables go along.',
  fields: { file: text({ doc: "The level's file, relative to this one." }) },
  leadsTo: 'file',
  isEnding: true,
  perform(world, { file }, _, { node, root }) {
    // The first ending stands, but a rule about that ending may say where it leads.
    if (world.outcome !== 'running' && root.node.values.event !== MissionEnded.name) return;
    endLevel(world, 'win', 'On to the next level.');
    leaveFor(world, file, node.place);
  },
});

/** The action `<Checkpoint>`. */
export const Checkpoint = defineAction({
  tag: 'Checkpoint',
  doc: 'Makes a save that a lost mission can go back to.',
  fields: {},
  perform: (world) => world.emit(CheckpointReached, {}),
});
