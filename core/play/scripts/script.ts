import type { Untyped } from '../../build/project-types';
import type { GameInput } from '../input';
import type { GameEntity } from './game-entity';
import type { GameScene } from './game-scene';
import { misuse } from './values';

export interface ScriptContext<Properties, State> {
  readonly self: GameEntity;
  readonly scene: GameScene;
  readonly input: GameInput;
  /** The defaults, overlaid with what the inspector set. */
  readonly properties: Properties;
  readonly state: State;
  /** Seconds in one step. */
  readonly dt: number;
}

export interface Script<Properties, State> {
  /** Defaults, which show in the inspector. Write them as literals. */
  properties?: Properties;
  /** Makes what one entity remembers between steps. */
  state?(context: Omit<ScriptContext<Properties, unknown>, 'state'>): State;
  start?(context: ScriptContext<Properties, State>): void;
  /** Runs every fixed step, before physics. */
  update?(context: ScriptContext<Properties, State>): void;
  /** The entity began to touch another, or to overlap a sensor. */
  collisionStart?(context: ScriptContext<Properties, State>, other: GameEntity): void;
  collisionEnd?(context: ScriptContext<Properties, State>, other: GameEntity): void;
  /** A UI button on the entity, or beneath it, was pressed. */
  uiClick?(context: ScriptContext<Properties, State>, button: GameEntity): void;
  /** The player changed a UI toggle or slider on the entity, or beneath it. */
  uiChange?(context: ScriptContext<Properties, State>, widget: GameEntity, value: Untyped): void;
}

export type ScriptDefinition = Script<object, unknown>;

const HOOKS = ['state', 'start', 'update', 'collisionStart', 'collisionEnd', 'uiClick', 'uiChange'] as const;
const defined = new WeakSet<object>();

/** Declares a gameplay script. Export the result as the file's default. */
export function defineScript<
  Properties extends object = Record<never, never>,
  State = Record<string, Untyped>,
>(script: Script<Properties, State>): Script<Properties, State> {
  const present = HOOKS.filter((hook) => script[hook] !== undefined);
  const wrong = present.find((hook) => typeof script[hook] !== 'function');
  if (wrong) throw misuse(`${wrong} must be a function.`);
  // Other functions may be helpers, unless there is no hook that could call them.
  const stray = Object.entries(script).find(([, member]) => typeof member === 'function');
  if (stray && present.length === 0)
    throw misuse(`There is no hook "${stray[0]}", only ${HOOKS.join(', ')}.`);
  defined.add(script);
  return script;
}

export function isScript(value: unknown): value is ScriptDefinition {
  return defined.has(value as object);
}
