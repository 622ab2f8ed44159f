import type { Place } from '../../ecs/element';
import type { AnyField } from '../../ecs/fields';
import { isRequired } from '../../ecs/values';
import { Include } from '../elements/include';
import type { LevelFiles } from '../files';
import type { Problems } from '../problems';
import { nearest, quote } from '../wording';
import type { XmlAttribute, XmlElement } from '../xml/parse';
import { BadValue } from './bad-value';
import type { AttributeRule, Grammar, Rule } from './grammar';
import type { Names } from './names';
import { unknownAttribute } from './unexpected';
import { readValue } from './values';
import { readPart, withPart } from './vectors';
import type { VectorField } from './vectors';

export interface ReadContext {
  readonly grammar: Grammar;
  readonly problems: Problems;
  readonly names: Names;
  readonly files: LevelFiles;
  readonly leftHandedFiles: ReadonlySet<string>;
}

/** Attributes that are meant for editors and validators. */
const XML_ATTRIBUTE = /^(?:xmlns$|xmlns:|xsi:|xml:)/i;

/** Reads the attributes of one element, over the defaults and what it inherits from a prefab. */
export class Attributes {
  readonly values: Record<string, unknown>;
  readonly given = new Map<string, Place>();
  private readonly seen: AttributeRule[] = [];

  constructor(
    private readonly element: XmlElement,
    private readonly rule: Rule,
    private readonly context: ReadContext,
    inherited?: object,
  ) {
    this.values = { ...rule.defaults, ...inherited };
    // Keys go last, since `codeType` says how to read them.
    const isKeys = (attribute: XmlAttribute): number =>
      Number(this.ruleFor(attribute.name)?.field.kind === 'keys');
    for (const attribute of element.attributes.toSorted((a, b) => isKeys(a) - isKeys(b))) {
      const known = this.ruleFor(attribute.name);
      if (known) this.read(attribute, known);
      else if (!XML_ATTRIBUTE.test(attribute.name)) this.reportUnknown(attribute);
    }
  }

  reportMissing(): void {
    const { problems, names } = this.context;
    for (const [key, field] of Object.entries(this.rule.fields)) {
      if (!isRequired(field) || this.values[key] !== undefined || this.given.has(key)) continue;
      problems.error(this.element.place, `<${this.rule.tag}> needs the attribute ${key}`);
      if (field.kind === 'name') names.excuseKind(field.of);
    }
  }

  private ruleFor(name: string): AttributeRule | undefined {
    return this.rule.attributes.get(name.toLowerCase());
  }

  private read(attribute: XmlAttribute, known: AttributeRule): void {
    try {
      this.checkNotRepeated(known);
      this.given.set(known.key, this.given.get(known.key) ?? attribute.place);
      this.values[known.key] = this.link(this.parse(attribute, known), known.field, attribute);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      this.context.problems.error(attribute.place, `${attribute.name}: ${error.message}`);
      if (known.field.kind === 'name') this.context.names.excuseKind(known.field.of);
    }
  }

  private checkNotRepeated(known: AttributeRule): void {
    if (this.seen.includes(known)) throw new BadValue(`${known.name} is given twice`);

    const isWhole = (rule: AttributeRule): boolean => rule.axis === undefined;
    const others = this.seen.filter(({ key }) => key === known.key);
    this.seen.push(known);
    // Only the first attribute in the other form is blamed.
    if (others.length > 0 && others.every((other) => isWhole(other) !== isWhole(known))) {
      throw new BadValue(`${known.key} is given both whole and in parts; use one form`);
    }
  }

  private parse({ value, place }: XmlAttribute, { key, field, axis }: AttributeRule): unknown {
    const isLeftHanded = this.context.leftHandedFiles.has(place.file);
    if (axis === undefined) {
      return readValue(value, field, { isLeftHanded, codeType: this.values.codeType });
    }
    const part = readPart(value, field as VectorField, axis, isLeftHanded);
    return withPart(this.values[key], field as VectorField, axis, part);
  }

  /** Notes the names that a value declares or uses, and finds the file that it names. */
  private link(value: unknown, field: AnyField, attribute: XmlAttribute): unknown {
    const { names, files } = this.context;
    const { value: text, place } = attribute;
    if (text === '') return value;

    if (field.kind === 'name') {
      if (field.of === 'controller' && /\s/.test(text)) {
        throw new BadValue(`${quote(text)} has a space, but spaces separate controllers' names`);
      }
      names.declare(field.of, text, place);
    }
    if (field.kind === 'entity') names.use('Entity', text, attribute);
    if (field.kind === 'reference') names.use(field.of, text, attribute);
    if (field.kind === 'references') {
      for (const name of value as string[]) names.use(field.of, name, attribute);
    }
    if (field.kind !== 'file' || this.rule.declaration === Include) return value;

    const lookup = files.asset(text, place.file);
    if ('failure' in lookup) throw new BadValue(lookup.failure);
    return lookup.path;
  }

  private reportUnknown({ name, value, place }: XmlAttribute): void {
    const { problems, grammar } = this.context;
    problems.error(place, unknownAttribute(name, this.rule, grammar));

    // A slip in `name` should not also make it missing, and each use of it unknown.
    const meant = this.ruleFor(nearest(name, this.rule.attributes.keys()) ?? '');
    if (meant && !this.given.has(meant.key)) this.given.set(meant.key, place);
    if (meant?.field.kind === 'name') this.context.names.excuseName(value);
  }
}
