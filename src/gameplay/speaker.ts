import { defineElement, file, name, type World } from '../ecs';

/** The element `<Speaker>`. */
export const Speaker = defineElement({
  tag: 'Speaker',
  doc: 'Gives a portrait to every `<Message>` and `<Menu>` with this `speaker`.',
  fields: {
    name: name({ of: 'Speaker', doc: 'As the player reads it.' }),
    portrait: file({ doc: 'A PNG, JPEG, WebP or SVG image. Its middle is shown, as a square.' }),
  },
});

/** The file of that speaker's portrait, if the level has a `<Speaker>` for them. */
export function portraitOfSpeaker(world: World, speaker?: string): string | undefined {
  return world.elements(Speaker).find(({ values }) => values.name === speaker)?.values.portrait;
}
