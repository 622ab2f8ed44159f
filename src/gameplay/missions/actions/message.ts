import { defineEvent, defineResource, file, flag, number, optional, template } from '../../../ecs';
import type { World } from '../../../ecs';
import { fillIn } from '../../../ecs/expression';
import { reportFault } from '../../../ecs/faults';
import { lintSeats, seatsField, seatsIn } from '../../audience';
import { defineAction } from '../../conditions';
import { fileOfKey, keyOfFile, scriptNodes } from '../../scripts';
import { portraitOfSpeaker } from '../../speaker';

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

interface QueuedMessage extends ShownMessage {
  /** Which of the level's steps it comes from. */
  readonly source: number;
  /** How often that said it before its turn came. */
  count: number;
  /** Who is to see it, if not everybody. */
  readonly seats?: readonly number[];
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
const Messages = defineResource<QueuedMessage[]>({
  name: 'Messages',
  create: () => [],
  // The paths of files depend on where the game is.
  hash(messages, hasher) {
    for (const { text, time, seconds, count } of messages) {
      hasher.addText(withCount(text, count));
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
    portrait: optional(file({ doc: 'An image of the speaker, if not that of their `<Speaker>`.' })),
    voice: optional(file({ doc: 'A sound file of the line.' })),
    for: seatsField('Who sees it, if not every player'),
    wait: flag({ doc: 'The script goes on only when the message has gone.' }),
  },
  state: { endsAt: number({ default: 0, unit: 's', doc: 'When the message goes.' }) },
  lint: lintSeats,
  perform(world, values, self, step) {
    const { event, node } = step;
    const text = fillIn(world, values.text, event);
    const speaker = values.speaker && fillIn(world, values.speaker, event);
    const face = values.portrait ?? portraitOfSpeaker(world, speaker);
    const [portrait, voice] = [face, values.voice].map((path) => keyOfFile(world, path));
    const source = scriptNodes(world).indexOf(node);
    const { seconds } = values;
    const seats = values.for ? seatsIn(world, values.for, step) : undefined;
    const line = { text, speaker, portrait, voice, seconds, source, count: 1, seats };
    const queued = enqueue(world, line);
    if (queued) self.endsAt = endOf(queued);
    else reportFault(world, node.place, `${MAX_WAITING} messages are waiting; no more are added`);
    world.emit(MessageShown, { text, speaker });
  },
  isDone: (world, { wait }, self) => !wait || world.time >= self.endsAt,
});

/** Gives nothing if the queue is full. */
function enqueue(world: World, line: Omit<QueuedMessage, 'time'>): QueuedMessage | undefined {
  const messages = world.resource(Messages);
  const unfinished = messages.filter((each) => endOf(each) > world.time);
  const pending = unfinished.filter(
    (each) => line.seats?.some((seat) => isFor(each, seat)) ?? true,
  );
  // A rule that fires at every bump would otherwise repeat itself for minutes.
  const twin = pending.find((each) => each.time > world.time && isRepeat(line, each));
  if (twin) {
    twin.count++;
    return twin;
  }
  if (unfinished.length >= MAX_WAITING) return undefined;

  const starts = pending.map(({ time }) => time);
  const ends = pending.map(endOf).sort((a, b) => b - a);
  const spoken = isSpoken(line) ? pending.filter(isSpoken).map(endOf) : [];
  const time = Math.max(world.time, ...starts, ends[MAX_SHOWING - 1] ?? 0, ...spoken);
  if (messages.length - unfinished.length >= MAX_KEPT) {
    messages.splice(
      messages.findIndex((each) => endOf(each) <= world.time),
      1,
    );
  }
  messages.push({ ...line, time });
  return messages.at(-1)!;
}

function isRepeat(a: Omit<QueuedMessage, 'time'>, b: QueuedMessage): boolean {
  const isSameLine = a.source === b.source && a.text === b.text && a.speaker === b.speaker;
  return isSameLine && a.seats?.join() === b.seats?.join();
}

function isFor({ seats }: QueuedMessage, seat: number): boolean {
  return seats?.includes(seat) ?? true;
}

function withCount(text: string, count: number): string {
  return count > 1 ? `${text} ×${count}` : text;
}

function isSpoken({ speaker, voice }: Partial<ShownMessage>): boolean {
  return Boolean(speaker || voice);
}

function endOf({ time, seconds }: ShownMessage): number {
  return time + seconds;
}

/** A seat's latest messages whose turn has come, oldest first. Each shows for `seconds` from its `time`. */
export function messagesOf(world: World, seat = 0): ShownMessage[] {
  return allMessagesOf(world, seat).filter(({ time }) => time <= world.time);
}

/** The same, and then those that wait. */
export function allMessagesOf(world: World, seat = 0): ShownMessage[] {
  return world
    .resource(Messages)
    .filter((message) => isFor(message, seat))
    .map(({ text, count, speaker, portrait, voice, time, seconds }) => ({
      text: withCount(text, count),
      speaker,
      portrait: fileOfKey(world, portrait),
      voice: fileOfKey(world, voice),
      time,
      seconds,
    }));
}
