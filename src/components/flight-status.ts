import { defineComponent, flag, number } from '../ecs';

/** What the HUD shows of a ship's controls. A flight controller of your own can add it. */
export const FlightStatus = defineComponent({
  tag: 'FlightStatus',
  doc: "How a ship's flight controls stand, for the HUD and the camera.",
  authored: false,
  viewOnly: true,
  state: {
    throttle: number({ default: 0, min: -1, max: 1, doc: 'The lever; below 0 is reverse.' }),
    boosting: flag({ doc: 'Whether the boost is on.' }),
    braking: flag({ doc: 'Whether the brake is on.' }),
    assist: flag({ default: true, doc: 'Whether flight assist is on.' }),
  },
});
