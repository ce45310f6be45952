/** A map saves only the members of a class that differ from its defaults. Those are in the Tiled project's file. */
import { isJsonObject } from '../../json/value';
import type { Notes } from '../notes';
import type { MapSource } from '../source';
import type { Entry } from './entry';
import type { MapFiles } from './files';
import type { Described, Properties, PropertyValue } from './model';
import { plainMembers, readValue } from './properties';

const NONE: Properties = new Map();

class Classes {
  private readonly declared = new Map<string, Entry>();
  private readonly defaults = new Map<string, Properties>();

  constructor(
    project: Entry | undefined,
    private readonly notes: Notes,
  ) {
    for (const type of project?.list('propertyTypes', 'property type') ?? [])
      if (type.text('type') === 'class') this.declared.set(type.text('name'), type);
  }

  /** Its own properties, over the defaults of its class. */
  propertiesOf({ className, properties }: Omit<Described, 'at'>): Properties {
    return this.merge(this.defaultsOf(className), properties);
  }

  private defaultsOf(name: string): Properties {
    const type = this.declared.get(name);
    if (type && !this.defaults.has(name)) {
      // A class that holds itself has no defaults at that depth.
      this.defaults.set(name, NONE);
      const members = type
        .list('members', 'member')
        .map((at) => [at.text('name'), readValue(at, this.notes)] as const);
      this.defaults.set(name, this.merge(NONE, new Map(members)));
    }
    return this.defaults.get(name) ?? NONE;
  }

  private merge(defaults: Properties, own: Properties): Properties {
    if (own.size === 0) return defaults;
    const complete = [...own].map(
      ([name, value]) => [name, this.complete(value, defaults.get(name))] as const,
    );
    return new Map([...defaults, ...complete]);
  }

  private complete(value: PropertyValue, usual?: PropertyValue): PropertyValue {
    if (value.kind === 'list') return { ...value, items: value.items.map((item) => this.complete(item)) };
    // JSON saves a class inside another without its type.
    if (value.kind === 'plain' && usual?.kind === 'class' && isJsonObject(value.value))
      return { ...usual, members: this.merge(usual.members, plainMembers(value.value)) };
    if (value.kind !== 'class') return value;
    if (!this.declared.has(value.type))
      this.notes.add(
        `No Tiled project declares the class "${value.type}", so its members that have their default value are left out.`,
        value.at,
      );
    const defaults = usual?.kind === 'class' ? usual.members : this.defaultsOf(value.type);
    return { ...value, members: this.merge(defaults, value.members) };
  }
}

/** The classes of the nearest `.tiled-project` that the map may read. */
export function readClasses(source: MapSource, map: string, files: MapFiles): Classes {
  const steps = map.split('/');
  const top = /^(\/|[A-Za-z]:)/.test(map) ? 1 : 0;
  for (let depth = steps.length - 1; depth >= top; depth--) {
    const beside = (name: string): string => [...steps.slice(0, depth), name].join('/');
    const names = source.namesBeside?.(beside('map')) ?? [];
    for (const name of names.filter((each) => each.endsWith('.tiled-project')).sort()) {
      const project = files.openProject(beside(name));
      if (project) return new Classes(project, files.notes);
    }
  }
  return new Classes(undefined, files.notes);
}
