import type { JSONSchema } from 'json-schema-to-typescript';
import { innerSchemas } from './forms.js';
import type { Scope } from './scope.js';

interface Entry {
  path: string[];
  body: JSONSchema;
  needsName?: boolean;
  isReferredTo?: boolean;
  /** A short type with no unnamed one inside, which is easier to read in place. */
  isShort?: boolean;
}

/** No schema can make a `tsType` that starts with this. */
const mark = '#';
const maxShortLength = 200;

/**
 * The types that have no name in the schema. Equal ones are kept once. Each is written in place if
 * it is used once, and otherwise gets a name. Until `settle`, a reference is a number in `tsType`.
 */
export class UnnamedTypes {
  readonly #entries: Entry[] = [];
  readonly #byText = new Map<string, number>();

  /** Makes room for a type whose body may refer to it. */
  reserve(path: string[], needsName?: boolean): number {
    return this.#entries.push({ path, body: {}, needsName }) - 1;
  }

  /** Returns the number to refer to it by, which is that of an equal type if there is one. */
  define(id: number, body: JSONSchema): number {
    const text = JSON.stringify(body);
    const isShort = text.length < maxShortLength && !text.includes(`"${mark}`);
    Object.assign(this.#entry(id), { body, isShort });
    const first = this.#byText.get(text) ?? id;
    this.#byText.set(text, first);
    this.#entry(first).needsName ||= this.#entry(id).needsName;
    return first;
  }

  isReferredTo(id: number): boolean {
    return this.#entry(id).isReferredTo ?? false;
  }

  refer(id: number): JSONSchema {
    this.#entry(id).isReferredTo = true;
    return { tsType: `${mark}${id}` };
  }

  /** Replaces the references in these schemas. Returns the definitions that they now need. */
  settle(schemas: JSONSchema[], scope: Scope): [string, JSONSchema][] {
    const uses = new Map<number, JSONSchema[]>();
    const queue = [...schemas];
    for (const schema of queue) {
      for (const inner of innerSchemas(schema)) queue.push(inner);
      // An index signature has to repeat the types of the fields and patterns beside it.
      for (const inner of repeatedByIndex(schema)) queue.push(inner);
      if (!schema.tsType?.startsWith(mark)) continue;
      const id = Number(schema.tsType.slice(mark.length));
      if (uses.get(id)?.push(schema)) continue;
      uses.set(id, [schema]);
      queue.push(this.#entry(id).body);
    }
    const definitions: [string, JSONSchema][] = [];
    const inPlace: [JSONSchema, JSONSchema][] = [];
    for (const [id, users] of [...uses].sort(([a], [b]) => a - b)) {
      const { path, body, needsName, isShort } = this.#entry(id);
      const isRepeated = users.length > 1 && !isShort;
      const name = (needsName || isRepeated) && scope.invent(path);
      if (name) definitions.push([name, body]);
      for (const user of users) inPlace.push([user, name ? { tsType: name } : body]);
    }
    const contents = new Map(inPlace);
    for (const [user, content] of inPlace) {
      let last = content;
      for (let next; (next = contents.get(last));) last = next;
      delete user.tsType;
      Object.assign(user, last);
    }
    return definitions;
  }

  #entry(id: number): Entry {
    return this.#entries[id] as Entry;
  }
}

function repeatedByIndex(schema: JSONSchema): JSONSchema[] {
  const { properties = {}, patternProperties, additionalProperties: others } = schema;
  const isTyped = patternProperties ?? (typeof others === 'object' && others.tsType !== 'unknown');
  return isTyped ? [...Object.values(properties), ...Object.values(patternProperties ?? {})] : [];
}
