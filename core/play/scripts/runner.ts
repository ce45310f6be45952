import { decayScript, kilnScript, type ComponentValue } from '../../components';
import { fileKindOf } from '../../project/paths';
import type { Handle } from '../../world';
import type { Collision } from '../physics/contacts';
import { partsOf } from '../roster';
import type { Stage } from '../stage';
import { GameEntity } from './game-entity';
import { GameScene } from './game-scene';
import type { ScriptContext, ScriptDefinition } from './script';
import { copyJson } from './values';

type Settings = ComponentValue<typeof kilnScript>;
type Context = {
  -readonly [Key in keyof ScriptContext<object, unknown>]: ScriptContext<object, unknown>[Key];
};

/** One script on one entity. */
interface Instance {
  readonly handle: Handle;
  readonly context: Context;
  settings: Settings;
  file?: string;
  /** Gone once the script has thrown: it is reported once, and the rest of the game goes on. */
  definition?: ScriptDefinition;
  started: boolean;
}

/** Runs the hooks of a stage's scripts. */
export class ScriptRunner {
  private readonly instances = new Map<Handle, Map<string, Instance>>();
  private readonly entities = new Map<Handle, GameEntity>();
  /** Despawned in this step and in the last. They may still be named as the other side of a collision. */
  private departed: [Handle[], Handle[]] = [[], []];
  /** By script file, the states that a player brought from the last scene. */
  private readonly inherited = new Map<Handle, ReadonlyMap<string, unknown>>();
  private seconds = 0;

  constructor(private readonly stage: Stage) {}

  /** The one object by which scripts know an entity. */
  entity(handle: Handle): GameEntity {
    let entity = this.entities.get(handle);
    if (!entity) this.entities.set(handle, (entity = new GameEntity(this.stage, handle)));
    return entity;
  }

  stateOf(handle: Handle): unknown {
    return this.scriptsOf(handle)[0]?.context.state;
  }

  /** By script file. */
  statesOf(handle: Handle): Map<string, unknown> {
    const instances = [...(this.instances.get(handle)?.values() ?? [])];
    return new Map(
      instances.flatMap(({ file, context }) => (file === undefined ? [] : [[file, context.state]])),
    );
  }

  inherit(handle: Handle, states: ReadonlyMap<string, unknown>): void {
    this.inherited.set(handle, states);
  }

  /** Gives every script its file's new code. It keeps its state, and gains the members that it lacks. */
  reload(): void {
    for (const instances of [...this.instances.values()]) {
      for (const instance of instances.values())
        if (instance.file !== undefined) this.load(instance, instance.context.state, true);
    }
  }

  /** Tells the scripts on a widget and above it of a click, or of its new value. */
  tellWidget(handle: Handle, value?: number | boolean): void {
    const widget = this.entity(handle);
    const listeners: Handle[] = [];
    for (let at: Handle | undefined = handle; at !== undefined; at = this.stage.world.get(at).parent)
      listeners.push(at);
    for (const listener of listeners) {
      this.call(listener, (script, context) =>
        value === undefined ? script.uiClick?.(context, widget) : script.uiChange?.(context, widget, value),
      );
    }
  }

  /** Starts the scripts that have not started yet. */
  start(): void {
    for (const handle of this.stage.roster.with(kilnScript.type)) this.call(handle, () => undefined);
    this.reportForeignScripts();
  }

  update(seconds: number): void {
    this.seconds = seconds;
    for (const handle of this.stage.roster.with(kilnScript.type)) {
      this.call(handle, (script, context) => script.update?.(context));
    }
  }

  /** @internal See `Stage.physics`. */
  collide(collisions: readonly Collision[]): void {
    const { world } = this.stage;
    for (const { entities, started } of collisions) {
      if (started && !entities.every((handle) => world.has(handle))) continue;
      // Both sides hear of it, even if the first despawns itself.
      const [first, second] = entities.map((handle) =>
        world.has(handle) ? this.entity(handle) : this.entities.get(handle),
      );
      const hook = started ? 'collisionStart' : 'collisionEnd';
      if (second) this.call(entities[0], (script, context) => script[hook]?.(context, second));
      if (first) this.call(entities[1], (script, context) => script[hook]?.(context, first));
    }
    for (const handle of this.departed[1]) this.entities.delete(handle);
    this.departed = [[], this.departed[0]];
  }

  /** Call it just before the entity is despawned. */
  retire(handle: Handle): void {
    const entity = this.entities.get(handle);
    if (entity) GameEntity.retire(entity);
    this.instances.delete(handle);
    this.departed[0].push(handle);
  }

  private call(handle: Handle, hook: (script: ScriptDefinition, context: Context) => unknown): void {
    const { roster } = this.stage;
    for (const instance of this.scriptsOf(handle)) {
      instance.context.dt = this.seconds;
      if (!instance.started && roster.isActive(handle)) {
        instance.started = true;
        this.guard(instance, () => instance.definition?.start?.(instance.context));
      }
      const { definition, context } = instance;
      if (definition && roster.isActive(handle)) this.guard(instance, () => hook(definition, context));
    }
  }

  private scriptsOf(handle: Handle): Instance[] {
    const entity = this.stage.world.tryGet(handle);
    return (entity ? partsOf(entity, kilnScript.type) : []).flatMap(([key, payload]) => {
      const settings = kilnScript.read(payload);
      if (!settings.enabled || settings.source === '') return [];
      const known = this.instances.get(handle)?.get(key);
      if (known?.settings.source !== settings.source) return [this.instantiate(handle, key, settings)];
      if (known.settings !== settings) applySettings(known, settings);
      return [known];
    });
  }

  private instantiate(handle: Handle, key: string, settings: Settings): Instance {
    const { stage } = this;
    const context: Context = {
      self: this.entity(handle),
      scene: new GameScene(stage, handle),
      input: stage.host.input,
      dt: this.seconds,
      properties: {},
      state: undefined,
    };
    const instance: Instance = { handle, context, settings, started: false };
    this.instances.set(
      handle,
      (this.instances.get(handle) ?? new Map<string, Instance>()).set(key, instance),
    );
    if (fileKindOf(settings.source) !== 'script') {
      this.reportNotRun(handle, settings.source);
      return instance;
    }
    this.guard(instance, () => (instance.file = stage.resolve(settings.source, 'script')));
    if (instance.file !== undefined) this.load(instance, this.inherited.get(handle)?.get(instance.file));
    return instance;
  }

  private load(instance: Instance, kept: unknown, extend = false): void {
    const { context } = instance;
    this.guard(instance, () => {
      const definition = (instance.definition = this.stage.host.modules.load(instance.file!));
      applySettings(instance, instance.settings);
      const fresh = kept === undefined || extend ? (definition.state?.(context) ?? {}) : {};
      context.state = kept ?? fresh;
      if (typeof kept === 'object' && kept) Object.assign(kept, { ...fresh, ...kept });
    });
  }

  private guard(instance: Instance, work: () => unknown): void {
    const { host, path } = this.stage;
    const fail = (error: unknown): void => {
      instance.definition = undefined;
      const problem = host.modules.describe(error, instance.file ?? path);
      host.report(
        instance.file ? problem : { ...problem, entity: this.stage.world.tryGet(instance.handle)?.id },
      );
    };
    try {
      const result = work();
      if (result instanceof Promise) result.catch(fail);
    } catch (error) {
      fail(error);
    }
  }

  private reportForeignScripts(): void {
    const { roster, world } = this.stage;
    for (const handle of roster.with(decayScript.type)) {
      for (const [, payload] of partsOf(world.get(handle), decayScript.type))
        this.reportNotRun(handle, decayScript.read(payload).source);
    }
  }

  private reportNotRun(handle: Handle, source: string): void {
    const { host, path, world } = this.stage;
    const message = `"${source}" was not run: Kiln plays TypeScript and JavaScript only. It stays in the scene.`;
    host.report({
      severity: 'warning',
      code: 'script-not-run',
      message,
      file: path,
      entity: world.get(handle).id,
    });
  }
}

function applySettings(instance: Instance, settings: Settings): void {
  instance.settings = settings;
  instance.context.properties = copyJson<object>({
    ...instance.definition?.properties,
    ...settings.properties,
  });
}
