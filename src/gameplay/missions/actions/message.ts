import { defineEvent, number, text } from '../../../ecs';
import { defineAction } from '../../conditions';
import { runOf } from '../run';

export const MessageShown = defineEvent<{ text: string }>('message', { reported: ['text'] });

export const Message = defineAction({
  tag: 'Message',
  doc: 'Shows the player a line of text. The script goes on at once.',
  fields: {
    text: text({ doc: 'What it says.' }),
    seconds: number({ default: 6, above: 0, unit: 's', doc: 'How long it stays.' }),
  },
  perform(world, values) {
    runOf(world).messages.push({ ...values, time: world.time });
    world.emit(MessageShown, { text: values.text });
  },
});
