import { defineEvent, defineResource, file, flag, number, optional, template } from '../../../ecs';
import type { World } from '../../../ecs';
import { fillIn } from '../../../ecs/expression';
import { defineAction } from '../../conditions';
import { fileOfKey, keyOfFile } from '../../scripts';

/** A line for the player to read. `portrait` and `voice` are keys in the level's `files`. */
export interface ShownMessage {
  readonly text: string;
  readonly speaker?: string;
  readonly portrait?: string;
  readonly voice?: string;
  /** When its turn came, in seconds of the level. */
  readonly time: number;
  readonly seconds: number;
}

/** Sent when a script comes to a `<Message>`, which may be before its turn to be shown. */
export const MessageShown = defineEvent<{ text: string; speaker?: string }>('message', {
  reported: ['text', 'speaker'],
  types: { text: 'text', speaker: 'text' },
});

/** How many are on the screen at once. */
const MAX_SHOWING = 2;
/** How many are kept once they have been shown, and how many may wait. */
const MAX_KEPT = 100;
const MAX_WAITING = 1000;

/** In the order of their turns. */
const Messages = defineResource<ShownMessage[]>({
  name: 'Messages',
  create: () => [],
  // The paths of files depend on where the game is.
  hash(messages, hasher) {
    for (const { text, time, seconds } of messages) {
      hasher.addText(text);
      hasher.addNumbers([time, seconds]);
    }
  },
});

/** The action `<Message>`. */
export const Message = defineAction({
  tag: 'Message',
  doc: 'Shows the player a line of text, when those before it have left room.',
  fields: {
    text: template({ doc: 'What it says.' }),
    seconds: number({ default: 6, above: 0, unit: 's', doc: 'How long it stays.' }),
    speaker: optional(template({ doc: 'Who says it. Speakers take turns.' })),
    portrait: optional(file({ doc: 'An image of the speaker.' })),
    voice: optional(file({ doc: 'A sound file of the line.' })),
    wait: flag({ doc: 'The script goes on only when the message has gone.' }),
  },
  state: { endsAt: number({ default: 0, unit: 's', doc: 'When the message goes.' }) },
  perform(world, values, self, { event }) {
    const text = fillIn(world, values.text, event);
    const speaker = values.speaker && fillIn(world, values.speaker, event);
    const [portrait, voice] = [values.portrait, values.voice].map((path) => keyOfFile(world, path));
    self.endsAt = endOf(
      enqueue(world, { text, speaker, portrait, voice, seconds: values.seconds }),
    );
    world.emit(MessageShown, { text, speaker });
  },
  isDone: (world, { wait }, self) => !wait || world.time >= self.endsAt,
});

function enqueue(world: World, line: Omit<ShownMessage, 'time'>): ShownMessage {
  const messages = world.resource(Messages);
  const pending = messages.filter((each) => endOf(each) > world.time);
  // A rule that fires at every bump would otherwise repeat itself for minutes.
  const last = pending.at(-1);
  if (last?.text === line.text && last.speaker === line.speaker) return last;
  if (pending.length >= MAX_WAITING) throw new Error(`${MAX_WAITING} messages are waiting already`);

  const ends = pending.map(endOf).sort((a, b) => b - a);
  const spoken = isSpoken(line) ? pending.filter(isSpoken).map(endOf) : [];
  const time = Math.max(world.time, last?.time ?? 0, ends[MAX_SHOWING - 1] ?? 0, ...spoken);
  if (messages.length - pending.length >= MAX_KEPT) {
    messages.splice(
      messages.findIndex((each) => endOf(each) <= world.time),
      1,
    );
  }
  messages.push({ ...line, time });
  return messages.at(-1)!;
}

function isSpoken({ speaker, voice }: Partial<ShownMessage>): boolean {
  return Boolean(speaker || voice);
}

function endOf({ time, seconds }: ShownMessage): number {
  return time + seconds;
}

/** The latest messages whose turn has come, oldest first. Each shows for `seconds` from its `time`. */
export function messagesOf(world: World): ShownMessage[] {
  return allMessagesOf(world).filter(({ time }) => time <= world.time);
}

/** The same, and then those that wait. */
export function allMessagesOf(world: World): ShownMessage[] {
  return world.resource(Messages).map((each) => ({
    ...each,
    portrait: fileOfKey(world, each.portrait),
    voice: fileOfKey(world, each.voice),
  }));
}
