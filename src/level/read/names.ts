import type { Place } from '../../ecs/element';
import type { Problems } from '../diagnostic';
import { didYouMean, nearest, quote, whereIs } from '../wording';
import type { XmlAttribute } from '../xml/parse';

interface Use {
  readonly kind: string;
  readonly name: string;
  readonly attribute: XmlAttribute;
}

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

  constructor(private readonly problems: Problems) {}

  declare(kind: string, name: string, place: Place): void {
    const first = this.namesOf(kind).get(name);
    if (!first) this.namesOf(kind).set(name, place);
    else {
      const message = `the ${kind} name ${quote(name)} is already taken, on ${whereIs(first, place)}`;
      this.problems.error(place, message);
    }
  }

  has(kind: string, name: string): boolean {
    return this.namesOf(kind).has(name);
  }

  use(kind: string, name: string, attribute: XmlAttribute): void {
    this.uses.push({ kind, name, attribute });
    this.used.set(kind, (this.used.get(kind) ?? new Set<string>()).add(name));
  }

  /** Runs last, since a declaration may follow its uses. */
  reportUnknown(): void {
    if (this.isAllExcused) return;
    for (const { kind, name, attribute } of this.uses) {
      const known = this.namesOf(kind);
      if (known.has(name) || this.excusedNames.has(name) || this.excusedKinds.has(kind)) continue;

      const otherKind = [...this.declared].find(([, names]) => names.has(name))?.[0];
      const advice = didYouMean(
        name,
        known.keys(),
        otherKind && `only a ${otherKind} has that name`,
      );
      const message = `${attribute.name}: no ${kind} is named ${quote(name)}${advice}`;
      this.problems.error(attribute.place, message);

      // If nothing uses the near name, the slip is in its declaration, and is one for all the uses.
      const near = nearest(name, known.keys());
      if (near !== undefined && !this.isUsed(kind, near)) this.excusedNames.add(name);
    }
  }

  /** The names of one kind that nothing refers to, and where they stand. */
  unused(kind: string): Map<string, Place> {
    return new Map([...this.namesOf(kind)].filter(([name]) => !this.isUsed(kind, name)));
  }

  private isUsed(kind: string, name: string): boolean {
    return this.used.get(kind)?.has(name) ?? false;
  }

  private namesOf(kind: string): Map<string, Place> {
    if (!this.declared.has(kind)) this.declared.set(kind, new Map());
    return this.declared.get(kind)!;
  }
}
