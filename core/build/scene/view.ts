/**
 * The scene as one target sees it: without its own output, and with points in its own space. A view notes where it has
 * looked, which tells whose output it saw and whether an edit can have changed what it found.
 */
import { componentType, tags, type ComponentRegistry } from '../../components';
import { composeTransforms, IDENTITY, inverseTransformPoint, transformPoint } from '../../math';
import type { Transform3D, Vec2 } from '../../math';
import { resolveEntityReference } from '../../prefab';
import type { Sheet } from '../../sheet';
import type { Entity, EntityChange, Handle, World } from '../../world';
import { builderOf, entityById, type Target } from '../ownership';

/** What answers depend on besides the World. */
export interface SceneSources {
  readonly registry: ComponentRegistry;
  /** The sheet of an image, as the document names it. */
  readonly sheetOf?: (texture: string) => Sheet | undefined;
}

/** An instance's root, by its id here and by its id in the prefab's file. */
export interface Scope {
  readonly id: string;
  readonly inFile: string;
}

type Test = (entity: Entity) => boolean;

/** A World that does not change while it is read. The views of all targets share its searches. */
export class SceneState {
  private readonly searches = new Map<string, Entity[]>();

  constructor(
    readonly world: World,
    readonly sources: SceneSources,
  ) {}

  /** In id order. */
  search(name: string, test: Test): Entity[] {
    if (!this.searches.has(name)) this.searches.set(name, inIdOrder(this.world.entities().filter(test)));
    return this.searches.get(name)!;
  }
}

function inIdOrder(entities: Entity[]): Entity[] {
  return entities.filter(({ id }) => id !== undefined).sort((a, b) => (a.id! < b.id! ? -1 : 1));
}

/** What an entity has from its ancestors. */
interface Lineage {
  readonly isOwnOutput: boolean;
  readonly enabled: boolean;
  readonly builders: readonly string[];
}

const TOP: Lineage = { isOwnOutput: false, enabled: true, builders: [] };

/** Where a view has looked. It holds no World, so it can be kept. */
export class Sight {
  readonly lineages = new Map<Handle, Lineage>();
  readonly parents = new Set<Handle | undefined>();
  readonly tests = new Map<string, Test>();

  /** False only if every answer is sure to be as it was. */
  isCrossedBy(changes: readonly EntityChange[]): boolean {
    const tests = [...this.tests.values()];
    const isSought = (entity: Entity | undefined): boolean =>
      !!entity && (this.parents.has(entity.parent) || tests.some((test) => test(entity)));
    return changes.some(
      ({ handle, before, after }) => this.lineages.has(handle) || isSought(before) || isSought(after),
    );
  }
}

export class SceneView {
  readonly sight = new Sight();
  /** The targets whose output has been seen, or holds this target. */
  readonly producers = new Set<string>();
  private targetPoses?: Map<Handle | undefined, Transform3D>;

  constructor(
    readonly state: SceneState,
    readonly target: Target,
    /** For asking a prefab's queries again in one of its instances. */
    private readonly scope?: Scope,
  ) {
    this.shows(target);
  }

  /** `id:`, `find:`, `tag:`, `component:` or `children:`, and then what to look for; or `self:`. */
  select(selector: string): Entity[] {
    const { world } = this.state;
    const colon = selector.indexOf(':');
    const [kind, value] = [selector.slice(0, colon), selector.slice(colon + 1)];
    if (kind === 'self') return [world.get(this.target.handle)];
    if (kind === 'tag')
      return this.enabled(selector, ({ components }) => !!tags.of(components)?.tags.includes(value));
    if (kind === 'component') {
      return this.enabled(selector, ({ components }) =>
        Object.keys(components).some((key) => componentType(key) === value),
      );
    }
    if (kind === 'children') return this.select(`id:${value}`).flatMap((parent) => this.childrenOf(parent));
    const handle =
      kind === 'id' ? this.byId(value) : resolveEntityReference(world, this.target.handle, value);
    const inner = `/${value}`;
    if (kind !== 'id' || handle === undefined)
      this.sight.tests.set(`id:${value}`, ({ id }) => id === value || !!id?.endsWith(inner));
    if (handle !== undefined && this.shows(world.get(handle))) return [world.get(handle)];
    if (kind !== 'find') return [];
    const named = this.search(selector, ({ name }) => name === value);
    const near = named.find(({ link }) => link && link.instance === this.target.link?.instance);
    const found = near && this.shows(near) ? near : named.find((entity) => this.shows(entity));
    return found ? [found] : [];
  }

  childrenOf({ handle }: Entity): Entity[] {
    const { world } = this.state;
    this.sight.parents.add(handle);
    const children = Array.from(world.childrenOf(handle), (child) => world.get(child));
    return inIdOrder(children.filter((child) => this.shows(child)));
  }

  isOwnOutput(id: string): boolean {
    const entity = entityById(this.state.world, id);
    return !!entity && this.lineageOf(entity).isOwnOutput;
  }

  /** An entity's id as the queries know it. */
  idOf({ id = '' }: Entity): string {
    const { scope } = this;
    if (id === scope?.id) return scope.inFile;
    return scope && id.startsWith(`${scope.id}/`) ? id.slice(scope.id.length + 1) : id;
  }

  /**
   * An entity's pose below the nearest ancestor that it shares with the target, and the way from there into the
   * target's space. What lies above that ancestor has no part, so moving both together changes no digit.
   */
  placeOf(entity: Entity): { pose: Transform3D; carry(pose: Transform3D, point: Vec2): Vec2 } {
    const { world } = this.state;
    const poses = (this.targetPoses ??= this.posesOfTarget());
    let pose = IDENTITY;
    let at: Handle | undefined = entity.handle;
    const chain: Entity[] = [];
    for (; !poses.has(at); at = chain.at(-1)!.parent) chain.push(world.get(at!));
    for (const { transform } of chain.reverse()) if (transform) pose = composeTransforms(pose, transform);
    const base = poses.get(at)!;
    return {
      pose,
      carry(from, [x, y]) {
        const point = inverseTransformPoint(base, transformPoint(from, [x, y, 0]));
        return [Math.fround(point[0]) + 0, Math.fround(point[1]) + 0];
      },
    };
  }

  private byId(id: string): Handle | undefined {
    const { scope, state } = this;
    const inside = scope && state.world.find(id === scope.inFile ? scope.id : `${scope.id}/${id}`);
    return inside ?? state.world.find(id);
  }

  /** By ancestor, the target's pose below it. */
  private posesOfTarget(): Map<Handle | undefined, Transform3D> {
    const poses = new Map<Handle | undefined, Transform3D>([[this.target.handle, IDENTITY]]);
    let pose = IDENTITY;
    for (let at: Entity | undefined = this.target; at;) {
      if (at.transform) pose = composeTransforms(at.transform, pose);
      poses.set(at.parent, pose);
      at = at.parent === undefined ? undefined : this.state.world.get(at.parent);
    }
    return poses;
  }

  private enabled(name: string, test: Test): Entity[] {
    return this.search(name, test).filter((entity) => this.lineageOf(entity).enabled && this.shows(entity));
  }

  private search(name: string, test: Test): Entity[] {
    this.sight.tests.set(name, test);
    return this.state.search(name, test);
  }

  private shows(entity: Entity): boolean {
    const { isOwnOutput, builders } = this.lineageOf(entity);
    if (!isOwnOutput) for (const id of builders) this.producers.add(id);
    return !isOwnOutput;
  }

  /** What an author has put under a built entity moves with it, and so counts as that builder's output. */
  private lineageOf(entity: Entity): Lineage {
    const { world } = this.state;
    const { lineages } = this.sight;
    const chain: Entity[] = [];
    let at: Handle | undefined = entity.handle;
    for (; at !== undefined && !lineages.has(at); at = chain.at(-1)!.parent) chain.push(world.get(at));
    let lineage = at === undefined ? TOP : lineages.get(at)!;
    for (const link of chain.reverse()) {
      const builder = builderOf(world, link);
      const isNew = builder !== undefined && !lineage.builders.includes(builder);
      if (isNew || link.disabled) {
        lineage = {
          isOwnOutput: lineage.isOwnOutput || builder === this.target.id,
          enabled: lineage.enabled && !link.disabled,
          builders: isNew ? [...lineage.builders, builder] : lineage.builders,
        };
      }
      lineages.set(link.handle, lineage);
    }
    return lineage;
  }
}
