import { expect } from 'vitest';
import { level } from '../level/support';
import { PACKINGS, sampleBox, toGlb } from '../meshes/sample-models';
import { browserTest, useGame } from '../support/browser';
import { fly } from '../support/flight';

const game = useGame();

const PRIMITIVES = ['asteroid', 'cone', 'torus'];

browserTest(
  'hulls of every kind of model tumble and collide alike in Chromium and Node',
  async () => {
    const sources = PRIMITIVES.map((primitive) => `primitive="${primitive}"`);
    for (const [index, change] of Object.values(PACKINGS).entries()) {
      const tilted = sampleBox((handles) => {
        change(handles);
        handles.node.setRotation([0.1, 0.7, 0.1, 0.7]);
      });
      game.write(`levels/box-${index}.glb`, await toGlb(tilted));
      sources.push(`file="box-${index}.glb"`);
    }
    const pairs = sources.map(
      (source, index) => `<Mesh name="m${index}" ${source}/>
      <PhysicsModel name="m${index}" density="1"><Hull mesh="m${index}"/></PhysicsModel>
      <Group position.z="${20 * index}">
        <PhysicsEntity name="a${index}" physicsModel="m${index}" angularVelocity="20 40 10"/>
        <PhysicsEntity physicsModel="m${index}" position.x="6" velocity.x="-5"/>
      </Group>`,
    );
    game.write('levels/models.xml', level(pairs.join('')));

    const page = await game.open('?level=models&at=2&quality=low');
    const report = await fly(`${game.project().folder}/levels/models.xml`, 2);
    expect(new Set(report.events.map(({ entity, other }) => entity ?? other)).size).toBe(
      sources.length,
    );
    expect(await page.evaluate(() => window.driftwing.report().hash)).toBe(report.hash);
  },
);
