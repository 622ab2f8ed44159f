import type { Place } from '../../ecs/element';
import { eventTypesNamed } from '../../ecs/events';
import { registry } from '../../ecs/registry';
import type { Problems } from '../diagnostic';
import { didYouMean, nearest, oneOf, quote, whereIs } from '../wording';
import type { XmlAttribute } from '../xml/parse';

interface Use {
  readonly kind: string;
  readonly name: string;
  readonly attribute: XmlAttribute;
}

/** Code declares the events. */
const IN_CODE: Place = { file: '', line: 0, column: 0 };

/** The names that a level declares and uses. Each kind of thing has names of its own. */
export class Names {
  // What a mistake already reported may have kept from being declared, so that it is not reported again.
  readonly excusedNames = new Set<string>();
  readonly excusedKinds = new Set<string>();
  /** For an include that was misspelt, whose file may have declared any name. */
  isAllExcused = false;

  private readonly declared = new Map<string, Map<string, Place>>();
  private readonly uses: Use[] = [];
  private readonly used = new Map<string, Set<string>>();

  constructor(private readonly problems: Problems) {
    for (const { name } of registry.events.values()) this.namesOf('event').set(name, IN_CODE);
  }

  declare(kind: string, name: string, place: Place): void {
    const first = this.namesOf(kind).get(name);
    if (!first) this.namesOf(kind).set(name, place);
    else {
      const message = `the ${kind} name ${quote(name)} is already taken, on ${whereIs(first, place)}`;
      this.problems.error(place, message);
    }
  }

  has(kind: string, name: string): boolean {
    return kind === 'event' ? eventTypesNamed(name).length > 0 : this.namesOf(kind).has(name);
  }

  /** `kind` may list several: `Entity or Group`. */
  use(kind: string, name: string, attribute: XmlAttribute): void {
    this.uses.push({ kind, name, attribute });
    for (const each of kind.split(' or ')) this.markUsed(each, name);
  }

  markUsed(kind: string, name: string): void {
    this.used.set(kind, (this.used.get(kind) ?? new Set<string>()).add(name));
  }

  /** Runs last, since a declaration may follow its uses. */
  reportUnknown(): void {
    if (this.isAllExcused) return;
    for (const { kind, name, attribute } of this.uses) {
      const kinds = kind.split(' or ');
      const isKnown = kinds.some((each) => this.has(each, name) || this.excusedKinds.has(each));
      if (isKnown || this.excusedNames.has(name)) continue;

      const advice = didYouMean(name, this.allOf(kinds), this.hintFor(kind, name));
      const message = `${attribute.name}: no ${kind} is named ${quote(name)}${advice}`;
      this.problems.error(attribute.place, message);

      // If nothing uses the near name, the slip is in its declaration, and is one for all the uses.
      const near = nearest(name, this.allOf(kinds));
      if (near !== undefined && !kinds.some((each) => this.isUsed(each, near)) && kind !== 'event')
        this.excusedNames.add(name);
    }
  }

  /** The names of one kind that nothing refers to, and where they stand. */
  unused(kind: string): Map<string, Place> {
    return new Map([...this.namesOf(kind)].filter(([name]) => !this.isUsed(kind, name)));
  }

  /** The names of some kinds. */
  *allOf(kinds: readonly string[]): Iterable<string> {
    for (const kind of kinds) yield* this.namesOf(kind).keys();
  }

  private hintFor(kind: string, name: string): string {
    if (kind === 'event') return `expected ${oneOf([...this.allOf([kind])].sort())}`;
    if (name.startsWith('event.')) return 'this attribute cannot take that from the event';
    const other = [...this.declared].find(([each, names]) => each !== 'event' && names.has(name));
    return other ? `only a ${other[0]} has that name` : '';
  }

  private isUsed(kind: string, name: string): boolean {
    return this.used.get(kind)?.has(name) ?? false;
  }

  private namesOf(kind: string): Map<string, Place> {
    if (!this.declared.has(kind)) this.declared.set(kind, new Map());
    return this.declared.get(kind)!;
  }
}
