import { defineComponent, flag, text } from '../ecs';

/** Whether the HUD shows an entity's name and distance. */
export const Nameplate = defineComponent({
  tag: 'Nameplate',
  doc: "Shows an entity's name and distance on the HUD, and a blip on the radar; or hides them.",
  viewOnly: true,
  fields: {
    text: text({ default: '', doc: "What to call it, if not the entity's name." }),
    show: flag({ default: true, doc: 'False hides a ship that would have one.' }),
  },
});
