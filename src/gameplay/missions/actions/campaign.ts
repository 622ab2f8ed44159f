import { text } from '../../../ecs';
import { CheckpointReached, leaveFor } from '../../../elements/exit';
import { defineAction } from '../../conditions';
import { endLevel } from '../../ending';

/** The action `<GoTo>`. */
export const GoTo = defineAction({
  tag: 'GoTo',
  doc: 'Ends the level with a win, and opens another. Kept variables go along.',
  fields: { file: text({ doc: "The level's file, relative to this one." }) },
  leadsTo: 'file',
  isEnding: true,
  perform(world, { file }, _, { node }) {
    if (world.outcome !== 'running') return;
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
