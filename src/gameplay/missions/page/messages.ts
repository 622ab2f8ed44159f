/** What is said to the player: on the HUD, and in a log for whoever missed it. */
import type { World } from '../../../ecs';
import { clamp } from '../../../math/scalar';
import type { Feature } from '../../../page/feature';
import type { Game } from '../../../page/game';
import { backChoice } from '../../../page/menus';
import { element } from '../../../ui/dom';
import { drawNotice, noticeHeight } from '../../../ui/hud/notice';
import type { HudFrame } from '../../../ui/hud/part';
import type { TextStyleName } from '../../../ui/hud/pen';
import { heading, wideScreen, type Choice } from '../../../ui/menus/screens';
import { portraitOf } from '../../../page/portraits';
import { COLORS } from '../../../ui/theme';
import { allMessagesOf, type ShownMessage } from '../actions/message';
import './messages.css';

const FADE_SECONDS = 0.4;
const PADDING = 8;
const GAP = 6;
const CAPTION_HEIGHT = 16;
const CARD_WIDTH = 520;
/** Of the levels before this one. */
const MAX_LOGGED = 100;

export function messagesPage(game: Game): Feature {
  /** What a `<GoTo>` cut short, timed from the start of this level. */
  let carried: ShownMessage[] = [];
  let earlier: ShownMessage[] = [];
  /** Taken as a level is left, since its world is gone when the next one starts. */
  let parting = { carried, earlier };

  /** Once the level is over, those that still wait have no other way to be read. */
  function logOf(world: World): ShownMessage[] {
    const { camera } = game.scene;
    const isDue = ({ time }: ShownMessage): boolean => time <= world.time;
    return [
      ...earlier,
      ...allMessagesOf(world, camera.seat).filter((each) => isDue(each) || hasEnded(world)),
    ];
  }

  const log: Choice = {
    label: 'Messages',
    choose() {
      const list = element(
        'ol',
        'message-log',
        ...logOf(game.flight.world).toReversed().map(logEntry),
      );
      game.menus.open(wideScreen(heading('The latest first', 'Messages'), list, backChoice(game)));
    },
  };

  function draw(frame: HudFrame): void {
    const { world, camera } = frame;
    const showing = [...carried, ...allMessagesOf(world, camera.seat)].filter(
      ({ time, seconds }) => time <= world.time && world.time < time + seconds,
    );
    drawMessages(frame, showing, (file) => portraitOf(game, file));
  }

  return {
    // After the corners, which a message may have to pass below.
    hud: [() => ({ order: 2, draw })],
    get choices() {
      return game.hasFlight && logOf(game.flight.world).length > 0 ? [log] : [];
    },
    start() {
      ({ carried, earlier } = game.arrival === 'goTo' ? parting : { carried: [], earlier: [] });
    },
    afterTick() {
      const { world, nextLevel } = game.flight;
      if (!nextLevel) return;
      const { camera } = game.scene;
      const unfinished = unfinishedIn(
        [...carried, ...allMessagesOf(world, camera.seat)],
        world.time,
      );
      parting = { carried: unfinished, earlier: logOf(world).slice(-MAX_LOGGED) };
    },
    afterJump() {},
  };
}

function hasEnded(world: World): boolean {
  return world.outcome !== 'running';
}

/** A portrait is a file of the level that is left. */
function unfinishedIn(messages: readonly ShownMessage[], now: number): ShownMessage[] {
  return messages
    .map((each) => ({ ...each, portrait: undefined, time: each.time - now }))
    .filter(({ time, seconds }) => time + seconds > FADE_SECONDS);
}

function logEntry({ speaker, text }: ShownMessage): HTMLElement {
  return element('li', '', !!speaker && element('span', 'caption', speaker), text);
}

type FindPortrait = (file: string) => HTMLCanvasElement | undefined;

/** Short of room, the letters shrink, and then an older message gives way. */
function drawMessages(frame: HudFrame, showing: ShownMessage[], findPortrait: FindPortrait): void {
  const { world, pen, layout } = frame;
  const column = layout.messages;
  const styleOf = (message: ShownMessage, isTight: boolean): TextStyleName => {
    if (isTight) return 'small';
    if (isCard(message)) return layout.isSmall ? 'small' : 'body';
    return layout.isSmall ? 'smallMessage' : 'message';
  };
  const heightOf = (message: ShownMessage, style: TextStyleName): number =>
    isCard(message)
      ? measureCard(frame, message, style).height + GAP
      : noticeHeight(frame, column, message.text, { style });
  const fits = (isTight: boolean): boolean =>
    column.fits(showing.reduce((sum, each) => sum + heightOf(each, styleOf(each, isTight)), 0));
  while (showing.length > 1 && !fits(true)) showing.shift();
  const isTight = !fits(false);

  for (const message of showing) {
    const { text, time, seconds, portrait } = message;
    const alpha = clamp((time + seconds - world.time) / FADE_SECONDS, 0, 1);
    const style = styleOf(message, isTight);
    if (isCard(message))
      drawCard(frame, message, style, alpha, portrait ? findPortrait(portrait) : undefined);
    else pen.shadow(drawNotice(frame, column, text, { style, alpha }), 0.7 * alpha);
  }
}

function isCard({ speaker, portrait }: ShownMessage): boolean {
  return Boolean(speaker || portrait);
}

function measureCard(
  { pen, layout }: HudFrame,
  { text, speaker, portrait }: ShownMessage,
  style: TextStyleName,
): { width: number; height: number; face: number; indent: number; top: number; wrapWidth: number } {
  const width = Math.min(layout.messages.width, CARD_WIDTH);
  const face = portrait ? (layout.isSmall ? 48 : 72) : 0;
  const indent = face + PADDING * (portrait ? 2 : 1);
  const wrapWidth = width - indent - PADDING;
  const nameHeight = speaker ? pen.measure(speaker, { style: 'caption', wrapWidth }).height : 0;
  const top = PADDING + (speaker ? Math.max(nameHeight, CAPTION_HEIGHT) : 0);
  const words = pen.measure(text, { style, wrapWidth }).height;
  const height = Math.max(PADDING + face, top + words) + PADDING;
  return { width, height, face, indent, top, wrapWidth };
}

/** A message with its speaker's name and face. */
function drawCard(
  frame: HudFrame,
  message: ShownMessage,
  style: TextStyleName,
  alpha: number,
  portrait?: HTMLCanvasElement,
): void {
  const { pen, layout } = frame;
  const { width, height, face, indent, top, wrapWidth } = measureCard(frame, message, style);
  const row = layout.messages.take(height + GAP);
  const [x, y] = [row.x + (row.width - width) / 2, row.y];

  pen.box({ x, y, width, height }, { color: COLORS.shadow, alpha: 0.72 * alpha });
  pen.box({ x, y, width: 2, height }, { color: COLORS.accent, alpha });
  if (portrait) {
    pen.image(portrait, { x: x + PADDING, y: y + PADDING, width: face, height: face }, { alpha });
  }
  if (message.speaker) {
    const options = { style: 'caption', color: COLORS.accent, alpha, wrapWidth } as const;
    pen.text(message.speaker, { x: x + indent, y: y + PADDING }, options);
  }
  pen.text(message.text, { x: x + indent, y: y + top }, { style, alpha, wrapWidth });
}
