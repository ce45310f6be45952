/**
 * The scene as a builder holds it. An entity is only an id until something is asked of it, so a run depends on just
 * what it used. Each answer is fetched once.
 */
import type { Vec2, Vec3 } from '../../math/transform';
import { Shape } from './scene-shape';
import { sceneTiles } from './scene-tiles';
import type { EntityReadings, Scene, SceneEntity, SceneTiles } from './scene-types';
import type { Chunk, PlacedGrid, Question, Reply, ShapePiece } from './scene-wire';

/** After this many entities of a list are asked the same thing, the rest are asked together, and saved as one query. */
const ONE_BY_ONE = 16;

interface List {
  readonly selector: string;
  readonly entities: readonly Entity[];
  /** By aspect, how many of them have been asked. */
  readonly asked: Map<string, number>;
}

export class SceneLink {
  readonly scene: Scene = {
    find: (idOrName) => this.list(`find:${this.text(idOrName, 'find')}`)[0],
    findByTag: (tag) => this.list(`tag:${this.text(tag, 'findByTag')}`),
    findByComponent: (type) => this.list(`component:${this.text(type, 'findByComponent')}`),
  };
  readonly finishers: (() => void)[] = [];
  private readonly entities = new Map<string, Entity>();
  private readonly lists = new Map<string, List>();

  constructor(
    private readonly send: (question: string) => string,
    readonly refuse: (code: string, message: string) => never,
  ) {}

  /** The value of a param that is declared as an entity or as entities. Any other has the value `usual`. */
  param(name: string, declared: unknown, given: unknown, usual: unknown): unknown {
    const type = (declared as { type?: unknown } | null)?.type;
    if (type !== 'entity' && type !== 'entities') return usual;
    const chosen = [given]
      .flat()
      .filter((reference): reference is string => typeof reference === 'string' && reference !== '')
      .slice(0, type === 'entity' ? 1 : undefined)
      .map((reference) => this.entity(this.ask(['param', name, reference]) as string));
    return type === 'entity' ? chosen[0] : chosen;
  }

  /** What a failed run read counts too: a change to it may mend the run. */
  during<T>(build: () => T): T {
    try {
      return build();
    } finally {
      for (const finish of this.finishers) finish();
    }
  }

  ask(question: Question): unknown {
    const { answer, refusal } = JSON.parse(this.send(JSON.stringify(question))) as Reply;
    return refusal ? this.refuse(...refusal) : answer;
  }

  entity(id: string): Entity {
    if (!this.entities.has(id)) this.entities.set(id, new Entity(id, this));
    return this.entities.get(id)!;
  }

  list(selector: string): SceneEntity[] {
    let list = this.lists.get(selector);
    if (!list) {
      const entities = (this.ask(['read', 'id', selector]) as string[]).map((id) => this.entity(id));
      this.lists.set(selector, (list = { selector, entities, asked: new Map() }));
      for (const entity of entities) Entity.join(entity, list);
    }
    return [...list.entities] as unknown as SceneEntity[];
  }

  text(value: unknown, method: string): string {
    if (typeof value === 'string') return value;
    return value instanceof Entity ? value.id : this.refuse('bad-query', `${method}() needs a text.`);
  }
}

class Entity implements EntityReadings {
  readonly #link: SceneLink;
  readonly #answers = new Map<string, unknown>();
  #list?: List;
  #shape?: Shape;
  #tiles?: SceneTiles;

  constructor(
    readonly id: string,
    link: SceneLink,
  ) {
    this.#link = link;
    Object.freeze(this);
  }

  static join(entity: Entity, list: List): void {
    if (list.entities.length > ONE_BY_ONE) entity.#list = list;
  }

  static piecesOf(entity: Entity): ShapePiece[] {
    return entity.#read('shape') as ShapePiece[];
  }

  get name(): string {
    return this.#read('name') as string;
  }

  get parent(): SceneEntity | undefined {
    const id = this.#read('parent') as string | null;
    return id === null ? undefined : (this.#link.entity(id) as unknown as SceneEntity);
  }

  get children(): SceneEntity[] {
    return this.#link.list(`children:${this.id}`);
  }

  get position(): Vec2 {
    return this.#read('position') as Vec2;
  }

  get bounds(): EntityReadings['bounds'] {
    return this.#outline().bounds;
  }

  get points(): readonly Vec2[] {
    return this.#outline().points;
  }

  get tiles(): SceneTiles | undefined {
    if (this.#tiles) return this.#tiles;
    const grid = this.#read('grid') as PlacedGrid | null;
    if (!grid) return undefined;
    const { tiles, finish } = sceneTiles(grid, {
      chunk: (left, top) => this.#link.ask(['chunk', this.id, `${left},${top}`]) as Chunk,
      read: (aspect) => this.#read(aspect),
    });
    this.#link.finishers.push(finish);
    return (this.#tiles = tiles);
  }

  hasTag(tag: string): boolean {
    return this.#read(`tag=${this.#link.text(tag, 'hasTag')}`) as boolean;
  }

  get(type: string): never {
    return (this.#read(`component=${this.#link.text(type, 'get')}`) ?? undefined) as never;
  }

  contains(point: Vec2 | Vec3): boolean {
    if (typeof point?.[0] !== 'number' || typeof point[1] !== 'number') this.#refusePoint('contains');
    return (this.#shape ?? this.#outline()).contains(point[0], point[1]);
  }

  distanceTo(point: Vec2 | Vec3): number {
    if (typeof point?.[0] !== 'number' || typeof point[1] !== 'number') this.#refusePoint('distanceTo');
    return (this.#shape ?? this.#outline()).distanceTo(point[0], point[1]);
  }

  toJSON(): string {
    return this.id;
  }

  [Symbol.toPrimitive](): never {
    return this.#link.refuse(
      'reference-as-text',
      `The entity "${this.id}" is not text. Use its name or its id.`,
    );
  }

  #refusePoint(method: string): never {
    return this.#link.refuse(
      'bad-query',
      `${method}() needs a point, such as [3, 4] or an entity's position.`,
    );
  }

  #outline(): Shape {
    return (this.#shape ??= new Shape(this.#read('shape') as ShapePiece[]));
  }

  #read(aspect: string): unknown {
    if (this.#answers.has(aspect)) return this.#answers.get(aspect);
    const list = this.#list;
    const asked = (list?.asked.get(aspect) ?? 0) + 1;
    list?.asked.set(aspect, asked);
    const { selector, entities } =
      list && asked > ONE_BY_ONE ? list : { selector: `id:${this.id}`, entities: [this] };
    const answers = this.#link.ask(['read', aspect, selector]) as unknown[];
    entities.forEach((entity, index) => entity.#answers.set(aspect, answers[index]));
    return this.#answers.get(aspect);
  }
}

/** The shape of an entity, or undefined for anything else. */
export function piecesOf(value: unknown): ShapePiece[] | undefined {
  return value instanceof Entity ? Entity.piecesOf(value) : undefined;
}
