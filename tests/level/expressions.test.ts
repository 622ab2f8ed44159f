import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksIn, SOUNDS_IN_DOCS } from '../support/docs';
import { level, load } from './support';

const SCENE = `<Variable name="credits" value="0"/><Variable name="mood" value="calm"/><PhysicsModel name="m"/>
<Group name="fleet"><PhysicsEntity name="big-ship" physicsModel="m"><Health/></PhysicsEntity></Group>`;

const set = (to, name = 'credits') => `<Every seconds="1"><Set name="${name}" to="${to}"/></Every>`;
const until = (source) => `<Mission><Until test="${source}"/></Mission>`;
const on = (source, event = 'collision') => `<On event="${event}" test="${source}"><Win/></On>`;

/** `»` marks where the one error must stand. */
test.each([
  [set('1 + »credtis'), /no Variable is named "credtis"; did you mean "credits"/],
  [set('credits +»'), /expected a value, but it ends here/],
  [set('(1 + 2»'), /expected an operator or \)/],
  [set('1 »2'), /expected an operator, not "2"/],
  [set("»'lots'"), /expected a number, not text/],
  [set('»furious', 'mood'), /for text write 'furious'/],
  [set('»1,000'), /comma/],
  [set('max(0»,5, credits)'), /comma/],
  [set('»abs(0,5)'), /decimals take a point/],
  [set('»flor(1)'), /did you mean "floor"/],
  [set('»process.exit(0)'), /can be called/],
  [set('credits.»constructor'), /only an entity has parts/],
  [set('»__proto__'), /no Variable/],
  [set('»big-shp.Health.damage'), /no Entity is named "big-shp"; did you mean "big-ship"/],
  [set('big-ship.»Helth.damage'), /did you mean "Health"/],
  [set('big-ship.»damage'), /Health\.damage/],
  [set('big-ship.Health.»damge'), /did you mean "damage"/],
  [set('big-ship.Transform.»position'), /position\.x/],
  [set('speed(»fleet)'), /only a Group/],
  [set('count(»flet)'), /did you mean "fleet"/],
  [set('»event.impulse'), /only inside <On>/],
  [set('»-1', 'big-ship.RigidBody.mass'), /above 0/],
  [set('1', '»big-ship.Collider.model'), /cannot be set/],
  [set('big-ship', '»big-ship.Attached.parent'), /cannot be set/],
  [set('1', '»credits + 1'), /cannot be set/],
  [set(`${'('.repeat(64)}»${'('.repeat(5000)}`), /limit of 64/],
  [set(`${'1+'.repeat(500)}»${'1+'.repeat(5000)}1`), /limit of 500/],
  [set(`big-ship${'.a'.repeat(499)}.»${'a.'.repeat(50_000)}a`), /limit of 500/],
  ['<Variable »name="True" value="0"/>', /a word of expressions/],
  ['<Variable »name="null" value="0"/>', /a word of expressions/],
  [until('»credits'), /compare it/],
  [until('credits »= 3'), /write == in place of =/],
  [until('credits »< 3'), /&lt;/],
  [until('true »&amp;&amp; true'), /write and/],
  [until('true »&& true'), /write and/],
  [until('»!true'), /write not/],
  [until('»0 &lt; credits &lt; 5'), /join the two with and/],
  [until("big-ship.RigidBody.type == »'statc'"), /did you mean "static"/],
  [until('  1 &lt; 2 and &#49; &gt; »nothing'), /nothing/],
  [until('\r\n\tcredits &lt; 3\r\n\tand »mod == 1'), /did you mean "mood"/],
  [on('event.»impluse > 1'), /did you mean "impulse"/],
  [on('exists(event.»other)', 'destroyed'), /has no field "other"/],
  ['<On »event="colision"><Win/></On>', /did you mean "collision"/],
  ['<On event="destroyed" »other="fleet"><Win/></On>', /no other party/],
  ['<Mission><Destroy entity="»event.other"/></Mission>', /only inside <On>/],
  ['<Mission><Message text="Café\n  ${»credit} cr"/></Mission>', /did you mean "credits"/],
  ['<Mission><Win text="${credits»"/></Mission>', /expected an operator or }/],
  ['<Gauge value="»random()"/>', /only shown/],
  ['<Mission><If test="true"><Else><Win/></Else>»<Lose/></If></Mission>', /nothing may follow/],
])('mistake %# is an error at its own column', async (marked, message) => {
  const text = level(`${SCENE}\n${marked}`);
  const lines = text.slice(0, text.indexOf('»')).split('\n');
  const { diagnostics } = await load(text.replace('»', ''));
  expect(diagnostics).toMatchObject([
    {
      severity: 'error',
      line: lines.length,
      column: lines.at(-1).length + 1,
      message: expect.stringMatching(message),
    },
  ]);
});

test('a component that the entity starts without is a warning', async () => {
  const { diagnostics } = await load(level(SCENE + set('big-ship.Lifetime.seconds')));
  expect(diagnostics).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/starts with no Lifetime/) },
  ]);
});

test('any string of tokens loads or is refused, and never throws', async () => {
  const tokens =
    "credits big-ship . Health damage ( ) [ ] , ; ? : + - * / % == not and 1 0,5 1e 'a' ' max count this null event $ { } é − ~ \\".split(
      ' ',
    );
  const source = fc
    .array(fc.constantFrom(...tokens, ' '), { minLength: 1, maxLength: 7 })
    .map((parts) => parts.join(''));
  const rules = fc.sample(source, { seed: 3, numRuns: 900 }).map((each) => set(each));
  const { diagnostics } = await load(level(`${SCENE}\n${rules.join('\n')}`));
  expect(diagnostics.length).toBeGreaterThan(500);
  expect(
    diagnostics.filter(({ message, column }) => !(column > 0) || /undefined/.test(message)),
  ).toEqual([]);
});

const EXAMPLES = blocksIn('docs/rules.md').filter(({ language }) => language === 'xml');

test.each(EXAMPLES.map(({ code }) => code))('example %# of the manual loads', async (code) => {
  // The later examples add to the first.
  const xml = code.includes('<level')
    ? code
    : EXAMPLES[0].code.replace('</level>', () => `${code}</level>`);
  expect((await load(xml, { files: SOUNDS_IN_DOCS })).diagnostics).toEqual([]);
});
